"""The two ways in which a command fails through no fault of the agent."""


class InputError(Exception):
    """A file or argument is unusable. The message names it and the cause."""


class ModelUnreachable(Exception):
    """A model gave no reply at all, as opposed to a bad one."""
