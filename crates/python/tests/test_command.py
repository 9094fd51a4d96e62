"""Every function gives what the command gives."""

import io
from pathlib import Path

import numpy as np
import pandas
import pytest
import tifffile
from conftest import documents, output

import ruleout
from ruleout import codenames, glyphs, hangman, ships

WORDS = Path("examples/words.txt")


def assert_same(ours, theirs, place="result"):
    """Each of the JSON's fields is an attribute with the same value."""
    if isinstance(ours, np.ndarray):
        ours = ours.tolist()
    if isinstance(theirs, dict) and isinstance(ours, dict):
        assert {str(key): value for key, value in ours.items()} == theirs, place
    elif isinstance(theirs, dict):
        for name, value in theirs.items():
            assert_same(getattr(ours, name), value, f"{place}.{name}")
        if not isinstance(ours, glyphs.Scan):
            assert all(value is None for name, value in vars(ours).items() if name not in theirs), place
    elif isinstance(theirs, list):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{place}[{index}]")
    elif isinstance(theirs, str) and isinstance(ours, int):
        assert str(ours) == theirs, place
    else:
        assert ours == theirs, place


def flags(options):
    return [f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}") for name, value in options.items()]


@pytest.mark.parametrize("puzzle", ["ships", "codenames", "glyphs", "chat"])
def test_solve_takes_a_path_a_text_or_bytes(puzzle):
    path = Path(f"examples/{puzzle}.txt")
    theirs = documents(puzzle, "solve", path)
    for given in (path, path.read_text(), path.read_text().encode("utf-16")):
        assert_same(getattr(ruleout, puzzle).solve(given), theirs)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"fleet": "3,2", "size": "6x7", "no_touch": True, "sinks": "silent", "policy": "greedy"},
        {"opponent": "person", "history": "examples/opponent.history", "seed": 4},
        {"history": "examples/opponent.history"},
        {"fleet": "tetrominoes", "effort": 0.01},
    ],
)
def test_ships_hint(options):
    log = "B2 miss\nC3 hit\n"
    assert_same([ships.hint(log, **options)], documents("ships", "hint", *flags(options), stdin=log))


def test_ships_hint_with_drawn_ships():
    fleet = Path("examples/fleet.txt")
    assert_same([ships.hint(fleet=fleet, size=(6, 5))], documents("ships", "hint", "--fleet", fleet, "--size=6x5"))


def test_ships_place():
    options = {"count": 3, "seed": 7, "fleet": "sea-battle-8"}
    assert_same(ships.place(**options), documents("ships", "place", *flags(options)))


def test_the_ships_player_shoots_as_the_command_does_and_keeps_the_game():
    options = {"fleet": "3,2", "size": "6x6", "opponent": "person", "seed": 1}
    afloat = [{cell.name for cell in ship} for ship in ships.place(fleet=[3, 2], size=(6, 6), seed=2)[0].ships]
    player, shots, reports = ships.Player(**options), [], []
    while player.shot:
        shots.append(player.shot.name)
        struck = [ship for ship in afloat if shots[-1] in ship]
        reports.append("miss" if not struck else "sunk" if struck[0] <= set(shots) else "hit")
        player.report(reports[-1])
    played = output("ships", "play", *flags(options), "--history=kept", stdin="\n".join(reports) + "\n")
    assert played.split()[: len(shots)] == shots
    assert player.history == Path("kept").read_bytes()
    assert player.undo() and player.shot.name == shots[-1]


@pytest.mark.parametrize(
    ("pattern", "options"),
    [("_a_", {"missed": "cm", "words": WORDS, "unlisted": 0}), ("_e___", {"lives": 3}), ("t_e _a_", {})],
)
def test_hangman_hint(pattern, options):
    assert_same([hangman.hint(pattern, **options)], documents("hangman", "hint", pattern, *flags(options)))


def test_hangman_solve_and_its_strategy():
    ours = hangman.solve(ruleout.Words(WORDS), guarantee=True, out="ours")
    assert_same([ours], documents("hangman", "solve", WORDS, "--guarantee", "--out=theirs"))
    assert Path("ours").read_bytes() == Path("theirs").read_bytes()


@pytest.mark.parametrize("options", [{}, {"strategy": "saved"}])
def test_the_hangman_player_guesses_as_the_command_does(options):
    hangman.solve(WORDS, out="saved")
    player, patterns, guesses = hangman.Player(WORDS, **options), [], []
    for secret in ("hat", "oat"):
        tried = ""
        while True:
            patterns.append("".join(letter if letter in tried else "_" for letter in secret))
            if not (letter := player.guess(patterns[-1])):
                break
            tried += letter
        guesses += tried
    played = output("hangman", "play", "--words", WORDS, *flags(options), stdin="\n".join(patterns) + "\n")
    assert played.split() == guesses


def test_codenames_by_meaning():
    assert_same([codenames.deal(seed=3)], documents("codenames", "deal", "--seed=3"))
    key, options = Path("examples/codenames-key.txt"), {"team": "blue", "top": 3, "used": "oboe"}
    assert_same([codenames.clue(key, **options)], documents("codenames", "clue", key, *flags(options)))
    theirs = documents("codenames", "guess", "music", stdin="harp, owl, crab")
    assert_same([codenames.guess("music", ["harp", "owl", "crab"])], theirs)


def test_a_dealt_key_takes_clues():
    key = codenames.deal(seed=3)
    assert_same([codenames.clue(key)], documents("codenames", "clue", stdin=output("codenames", "deal", "--seed=3")))


def test_codenames_hint():
    board = Path("examples/codenames-board.txt")
    assert_same([codenames.hint(board, top=2)], documents("codenames", "hint", board, "--top=2"))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"summary": True},
        {"measure": True, "scale": "0.5mm", "codes": True, "min_area": 10},
        {"threshold": "otsu", "fill_holes": True, "split": True, "exclude_edge": True, "crop": "0,0,250,150"},
    ],
)
def test_scan_gives_the_json_and_the_csv(options):
    arguments = ["glyphs", "scan", "examples/parts.png", *flags(options)]
    ours = glyphs.scan("examples/parts.png", **options)
    assert_same([ours], documents(*arguments))
    csv = pandas.read_csv(io.StringIO(output(*arguments, "--csv"))).drop(columns="hole_areas", errors="ignore")
    assert list(ours.table) == list(csv)
    for name, column in csv.fillna({"parent": -1, "codes": ""}).items():
        expected = column.tolist()
        is_rounded = ours.table[name].dtype.kind == "f"
        assert ours.table[name].tolist() == (pytest.approx(expected, abs=1e-3) if is_rounded else expected), name


def test_scan_pages():
    tifffile.imwrite("stack.tif", np.random.default_rng(1).integers(0, 4000, (2, 20, 30), np.uint16))
    options = {"ink": "light", "level": 3000, "measure": True}
    theirs = documents("glyphs", "scan", "stack.tif", *flags(options))
    assert_same(glyphs.scan_pages("stack.tif", **options), theirs)
    assert_same(glyphs.scan("stack.tif", page=2, **options), theirs[1])


@pytest.mark.parametrize("options", [{}, {"count": True, "explain": True}, {"hint": True}])
def test_solitaire_is_composed_and_solved(options):
    asked = {"level": "expert", "count": 2, "seed": 3}
    composed = ships.compose(**asked)
    assert_same(composed, documents("ships", "compose", *flags(asked)))
    puzzles = "\n".join([*(each.puzzle for each in composed), Path("examples/solitaire-marked.txt").read_text()])
    assert_same(ships.solitaire(puzzles, **options), documents("ships", "solitaire", *flags(options), stdin=puzzles))
