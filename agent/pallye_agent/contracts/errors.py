"""The ways in which a command fails through no fault of the agent."""


class InputError(Exception):
    """A file or argument is unusable. The message names it and the cause."""

    def __init__(self, message: str, korean: str = "") -> None:
        super().__init__(message)
        # For a marketer, where one can meet this error on a page.
        self.korean = korean


class ModelUnreachable(Exception):
    """A model gave no reply at all, as opposed to a bad one."""

    def __repr__(self) -> str:
        # Inspect logs a sample's error by its repr, and that is what reports show.
        return str(self)


class SearchUnavailable(Exception):
    """The search server gave no usable answer."""
