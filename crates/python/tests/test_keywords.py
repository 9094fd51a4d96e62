"""Each signature has the options that its request declares, which the command's help lists."""

import inspect
import re

import pytest
from conftest import output

import ruleout

PUZZLES = ["ships", "hangman", "codenames", "glyphs", "chat"]
# These run other programs, or write a problem's files.
COMMAND_VERBS = {"check", "validate", "gen", "stress", "package", "referee", "golf", "help"}
# These choose how a result is printed or drawn.
COMMAND_FLAGS = {"help", "json", "csv", "explain", "image", "annotate", "force"}
# The command takes these for every verb, and Python where they have an effect.
COMMON = {"encoding", "threads"}
# These describe an array, which the command never has.
ARRAY_KEYWORDS = {"channel_axis"}


def verbs():
    for puzzle in PUZZLES:
        listed = output(puzzle, "--help").split("Commands:\n")[1].split("\n\n")[0]
        yield from ((puzzle, verb) for verb in re.findall(r"^  (\w+)", listed, re.M) if verb not in COMMAND_VERBS)


@pytest.mark.parametrize(("puzzle", "verb"), list(verbs()))
def test_the_keywords_are_the_flags(puzzle, verb):
    flags = {flag.replace("-", "_") for flag in re.findall(r"^ +--([\w-]+)", output(puzzle, verb, "-h"), re.M)}
    function = getattr(getattr(ruleout, puzzle), {"play": "Player", "host": "Game"}.get(verb, verb))
    parameters = inspect.signature(function).parameters
    keywords = {name for name, parameter in parameters.items() if parameter.kind is parameter.KEYWORD_ONLY}
    assert flags - COMMAND_FLAGS - COMMON - set(parameters) == set(), "add these keywords"
    assert keywords - flags - ARRAY_KEYWORDS == set(), "no request declares these"
