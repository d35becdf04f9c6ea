"""The two ways in which work ends early without a bug."""


class InputError(ValueError):
    """Something the user can put right. The message names the cause, and is shown as it is."""


class Cancelled(Exception):
    """The job was cancelled."""
