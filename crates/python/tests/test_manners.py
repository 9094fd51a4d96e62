"""Errors, warnings, Ctrl-C, threads and forks."""

import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ruleout
from ruleout import chat, codenames, glyphs, hangman, ships

PIXEL = [[True]]
REFUSALS = [
    (lambda: ships.hint("A1 miss\nB2 splash"), "position:2:.*splash"),
    (lambda: ships.hint(fleet="armada"), "fleet: .*armada"),
    (lambda: ships.hint(size=(100, 100)), "100"),
    (lambda: ships.hint(effort=-1), "effort: "),
    (lambda: ships.hint(threads=0), "threads: "),
    (lambda: ships.Player().report("splash"), "splash"),
    (lambda: ships.Player().report("miss", cell="Z26"), "Z26"),
    (lambda: hangman.hint("___", lives=-1), "lives: "),
    (lambda: hangman.hint("___", words=[]), "words"),
    (lambda: ruleout.Words({"cat": float("nan")}), "words"),
    (lambda: hangman.Player(["cat"], strategy=b"nonsense"), "strategy:1"),
    (lambda: codenames.clue({"red": ["harp, owl"]}), "key: .*harp, owl"),
    (lambda: codenames.Meanings(b"sea 1 0\nwave 1\n"), "vectors:2"),
    (lambda: chat.solve("1\nmany\n"), "input:2:.*many"),
    (lambda: chat.solve("", encoding="klingon"), "encoding: .*klingon"),
    (lambda: glyphs.scan([1, 2]), r"image: found the shape \(2,\)"),
    (lambda: glyphs.scan([["a"]]), "image: found an array of"),
    (lambda: glyphs.scan(np.zeros((0, 3))), "image: "),
    (lambda: glyphs.scan(np.zeros((3, 3, 5))), "image: .*5"),
    (lambda: glyphs.scan(np.ma.zeros((3, 3))), "image: found a masked array"),
    (lambda: glyphs.scan(b"no picture"), "image"),
    (lambda: glyphs.scan(b"P1 1 1 0 P1 1 1 0"), "several pages"),
    (lambda: glyphs.scan(PIXEL, connectivity=6), "connectivity: "),
    (lambda: glyphs.scan(PIXEL, crop=(5, 5, 1, 1)), "crop"),
    (lambda: glyphs.scan(PIXEL, min_area=-1), "min_area: "),
    (lambda: glyphs.scan_pages("examples/cells.tif", colour="red"), "colour"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS)
def test_bad_input_is_a_value_error_with_its_place(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("read", [chat.solve, glyphs.scan, ruleout.Words, codenames.Meanings])
def test_a_missing_file_is_named(read):
    with pytest.raises(FileNotFoundError, match="absent"):
        read(Path("absent"))


def test_a_warning_points_at_the_caller_and_names_no_flag():
    mask = np.zeros((20, 20), np.uint8)
    mask[5:8, 5:8] = 1
    with pytest.warns(ruleout.InputWarning, match="ink=") as caught:
        glyphs.scan(mask, ink="dark")
    assert caught[0].filename == __file__


def test_a_refused_report_changes_nothing():
    player = ships.Player(fleet=[2], size=(3, 3))
    shot = player.shot
    with pytest.raises(ValueError):
        player.report("sunk")
    assert (player.shot, player.undo()) == (shot, False)


LONG_JOBS = [
    "ruleout.hangman.solve(words, effort=1e6)",
    "ruleout.hangman.hint('_____', words=words, unlisted=0, effort=1e9)",
    "ruleout.ships.hint(fleet='tetrominoes', size=(14, 14), effort=1e6)",
    "ruleout.ships.place(count=10**6, fleet='russian')",
    "ruleout.glyphs.scan(discs, split=True)",
]
SCRIPT = """
import random, threading, numpy, ruleout
words = ruleout.Words("".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=5)) for _ in range(9000))
discs = numpy.tile(numpy.hypot(*numpy.ogrid[-50:50, -50:50]) < 52, (50, 50))
# This prints only if the work has let go of the GIL.
threading.Timer(1, lambda: print("working", flush=True)).start()
try:
    {job}
except KeyboardInterrupt:
    print("stopped", ruleout.glyphs.scan([[True]]).shape_count)
"""


@pytest.mark.parametrize("job", LONG_JOBS)
def test_long_work_lets_other_threads_run_and_ctrl_c_stops_it(job):
    with subprocess.Popen([sys.executable, "-c", SCRIPT.format(job=job)], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "stopped 1\n"
        finally:
            child.kill()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_workers_scan_and_send_back_their_results():
    masks = [np.eye(side, dtype=bool) for side in (2, 3)]
    expected = [glyphs.scan(mask).shapes for mask in masks]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert [found.shapes for found in pool.map_async(glyphs.scan, masks).get(60)] == expected


def test_a_failed_solve_keeps_the_earlier_strategy_and_makes_no_file():
    Path("saved").write_text("earlier")
    for out in ("saved", "new"):
        with pytest.raises(ValueError, match="guarantee"):
            hangman.solve(["cat"], lives=1, guarantee=True, out=out)
    script = """
import resource, ruleout
resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
ruleout.hangman.solve(["cat"], out="saved")
"""
    assert "OSError" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert (Path("saved").read_text(), sorted(os.listdir())) == ("earlier", ["examples", "saved"])


def test_a_strategy_never_replaces_its_list(monkeypatch):
    Path("words").write_text("cat\n")
    os.link("words", "same")
    monkeypatch.setenv("RULEOUT_WORDS", "words")
    for words in ("words", ruleout.Words("words"), None):
        with pytest.raises(ValueError, match="same: this is an input"):
            hangman.solve(words, out="same")
    assert Path("same").read_text() == "cat\n"


def test_the_environment_names_the_list_unless_the_call_does(monkeypatch):
    Path("words").write_text("zzz\n")
    monkeypatch.setenv("RULEOUT_WORDS", "words")
    assert hangman.hint("___").words == ["zzz"]
    assert hangman.hint("___", builtin="familiar").candidates > 100
    assert hangman.hint("___", words=["cat"]).words == ["cat"]


def test_work_that_does_not_fit_is_a_memory_error():
    script = """
import resource, numpy, ruleout
checker = numpy.tile(numpy.eye(2, dtype=bool), (4000, 4000))
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
try:
    ruleout.glyphs.scan(checker, connectivity=4, threads=1)
except MemoryError as error:
    print(error)
"""
    assert "of memory that it may use" in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_guess_takes_a_key():
    key = codenames.deal(seed=1)
    cards = key.red + key.blue + key.neutral + key.assassin
    assert codenames.guess("ocean", key) == codenames.guess("ocean", vars(key)) == codenames.guess("ocean", cards)
