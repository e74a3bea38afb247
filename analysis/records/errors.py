"""The one exception that users are meant to see."""


class YukariError(Exception):
    """Bad input or a failed step. The message names the cause and, where there is one, the cure."""
