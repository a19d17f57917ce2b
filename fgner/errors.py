"""The one exception that fgner raises on purpose."""


class FgnerError(Exception):
    """A fault that the user can mend. Its message is one line: the place, the cause, the remedy."""
