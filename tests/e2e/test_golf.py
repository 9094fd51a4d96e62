"""An entry scores what `golf` says, on every Python that we name and as Rust."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from conftest import EXAMPLES, ROOT, ruleout

PYTHONS = [ROOT / f"target/tools/python{version}/bin/python" for version in ("3.9", "3.13")] + ["python3"]
STRANGERS = ["a", "zz", "qxjvkwzy", "abcdefghijklmnopqrstuvwxyz", "end", "e" * 40 + "s" * 24]


def commands(language, entry):
    if language == "python":
        return [[python, "-W", "error", entry] for python in PYTHONS]
    subprocess.run(["rustc", "-O", "--edition", "2021", entry, "-o", "entry"], check=True)
    return [["./entry"]]


def refereed(words, command, *options):
    run = ruleout("hangman", "referee", "--words", words, "--json", *options, "--", *command)
    assert (run.returncode, run.stderr) == (0, "")
    score = json.loads(run.stdout)
    return score["wins"], score["errors"]


@pytest.mark.parametrize(("language", "name"), [("python", "entry.py"), ("rust", "entry.rs")])
@pytest.mark.parametrize(("limit", "lives"), [(2047, 6), (1500, 3)])
def test_the_reported_score_is_the_real_one(language, name, limit, lives):
    rng, stems = random.Random(1), (EXAMPLES / "words.txt").read_text().split()
    Path("words").write_text("\n".join({rng.choice(stems) + rng.choice(stems)[: rng.randrange(5)] for _ in range(900)}))
    rules = ["--lives", lives]
    options = ["--lang", language, "--max-bytes", limit, "--effort", 0.01, "--out", name, "--json"]
    claim = json.loads(ruleout("hangman", "golf", "--words", "words", *rules, *options).stdout)
    assert claim["bytes"] == Path(name).stat().st_size <= limit
    for command in commands(language, name):
        assert refereed("words", command, *rules) == (claim["wins"], claim["errors"])


@pytest.mark.parametrize(("language", "name"), [("python", "hangman.py"), ("rust", "hangman.rs")])
def test_the_committed_entries_play_any_word_legally(language, name):
    entry = ROOT / "entries" / name
    assert entry.stat().st_size <= 2047
    Path("words").write_text("\n".join(STRANGERS))
    for command in commands(language, entry):
        refereed("words", command, "--log", "log")
        for game in map(json.loads, Path("log").read_text().splitlines()):
            assert len(set(game["guesses"])) == len(game["guesses"])
            assert all(len(guess) == 1 and "a" <= guess <= "z" for guess in game["guesses"])
