"""What every ruleset stands on: dice, prompts and the step loop. No I/O, clock or async."""
