"""Moving a fight on after any change to it, and bringing people into it."""
