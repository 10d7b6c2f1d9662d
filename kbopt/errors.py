"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """Bad input. The message is one line: the file or option, the cause and the remedy."""
