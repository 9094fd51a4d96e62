import inspect
import warnings


class InputWarning(UserWarning):
    """The answer may not be the one that was wanted, as when words were skipped or ink and paper seem swapped.

    >>> import warnings
    >>> warnings.simplefilter("error", InputWarning)
    """

    __module__ = "ruleout"


def warn(message: str) -> None:
    """Warns at the line that called into this package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, InputWarning, stacklevel=level)
