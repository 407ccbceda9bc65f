"""The two ways in which a change is abandoned: the user's mistake, and a ruleset's."""


class Refusal(Exception):
    """Bad input. The text names the cause and the fix, is shown in private, and whatever was begun is discarded."""


class Runaway(RuntimeError):
    """A ruleset's bug. Every server shares the thread that it would hold for ever."""
