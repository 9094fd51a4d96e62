"""Chat: who sent each message, if nobody sends two in a row or mentions their own name."""

from . import _native
from ._arguments import Input, settings
from ._results import Result, parsed

__all__ = ["Case", "Conflict", "Message", "Reason", "solve"]


class Message(Result):
    """A sender who fits. `excluded` is those who cannot have sent it, or None if the sender was given."""

    sender: str
    forced: bool
    excluded: list[str] | None


class Conflict(Result):
    """The indexes of the first and the last message of a stretch that no senders fit."""

    first: int
    last: int


class Reason(Result):
    """Who is `left` for one message of a conflict, and why."""

    message: int
    text: str
    known: str | None
    mentioned: list[str]
    previous: str | None
    left: str | None


class Case(Result):
    """One chat: its `messages` if it is `possible`, or else its `conflict` and the `reasons`."""

    case: int
    possible: bool
    messages: list[Message] | None
    conflict: Conflict | None
    reasons: list[Reason] | None


def solve(input: Input, *, encoding: str | None = None, threads: int | None = None) -> list[Case]:
    r"""Fills in the senders of each chat of a contest's input.

    >>> solve("1\n2\nada bob\n2\nada:hi\n?:hello")[0].messages[1]
    Message(sender='bob', forced=True, excluded=['ada'])
    """
    job = settings(locals(), "input")
    return [parsed(Case, case) for case in _native.solve("chat", input, job)]
