"""The error that ends the `fracas` command with advice for the host."""


class Mistake(Exception):
    """Something that the host must put right. It is shown without a traceback, and the status is 2."""
