"""The packages' C++ validators, held to `validate`, `check` and the referee."""

import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from conftest import compiled, ruleout

PUZZLES = ["ships", "codenames", "glyphs", "chat"]
ACCEPTED, REJECTED = 42, 43
SEEDS = 30
DAMAGES = 12


def validator(puzzle, kind):
    assert ruleout(puzzle, "package", puzzle).returncode == 0
    (source,) = Path(puzzle, f"{kind}_validators").iterdir()
    return compiled(source)


def status(command, text):
    return subprocess.run(command, input=text.encode(), capture_output=True, timeout=60).returncode


def damaged(text, random):
    """With one character, word or line put in, taken out or replaced."""
    glue = random.choice(["", "", " ", ":", "\n"])
    parts = text.split(glue) if glue else list(text)
    at = random.randrange(len(parts))
    other = random.choice([random.choice(parts), random.choice(parts), random.choice(" \n\r\t09fAx?")])
    parts[at : at + 1] = random.choice([[], [other], [other], [other, parts[at]]])
    return glue.join(parts)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_input_validator_agrees_with_validate(puzzle):
    program, random, seen = validator(puzzle, "input"), Random(1), Counter()
    for seed in range(SEEDS):
        legal = ruleout(puzzle, "gen", "--seed", seed).stdout
        for text in [legal, *(damaged(legal, random) for _ in range(DAMAGES))]:
            expected = status(["ruleout", puzzle, "validate", "--protocol", "icpc"], text)
            assert status([program], text) == expected, text
            seen[expected] += 1
    assert seen[ACCEPTED] > SEEDS < seen[REJECTED]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_output_validator_agrees_with_check(puzzle):
    program, random, seen = validator(puzzle, "output"), Random(1), Counter()
    for seed in range(SEEDS):
        Path("in").write_text(ruleout(puzzle, "gen", "--seed", seed).stdout)
        right = ruleout(puzzle, "solve", "in").stdout
        Path("ans").write_text(right)
        for text in [right, right.replace("\n", " \r\n"), "", *(damaged(right, random) for _ in range(DAMAGES))]:
            expected = status(["ruleout", puzzle, "check", "--protocol", "icpc", "in", "ans", "."], text)
            assert status([program, "in", "ans", "."], text) == expected, text
            seen[expected] += 1
    assert seen[ACCEPTED] > SEEDS < seen[REJECTED]


def test_the_interactor_agrees_with_the_referee():
    program, random, seen = validator("hangman", "output"), Random(1), Counter()
    Path("in").write_text("banana\n")
    Path("ans").write_text("wins 1\n")
    lines = ["a\n", "b\r\n", " n \n", "n\r", "z\n", "q\n", "\n", "ab\n", "A\n", "_\n"]
    scripts = ["".join(random.choices(lines, k=random.randrange(14))) for _ in range(200)]
    for script in [*scripts, "a\n" * 100 + "b\nn\n", "a\n" * 101 + "b\nn\n", "a" * 9000]:
        own, referee = (
            subprocess.run([*command, "in", "ans", "."], input=script.encode(), capture_output=True, timeout=60)
            for command in [[program], ["ruleout", "hangman", "referee", "--protocol", "icpc"]]
        )
        assert (own.returncode, own.stdout) == (referee.returncode, referee.stdout), script
        seen[own.returncode] += 1
    assert seen[ACCEPTED] > 10 < seen[REJECTED]
