"""Ctrl-C in a long search, a disk that fills, and a helper that leaves its program's group."""

import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from conftest import EXAMPLES, eventually, ruleout


def interrupted(arguments):
    process = subprocess.Popen(["ruleout", *arguments.split(), "--effort", "1e6", "--json"], stdout=subprocess.PIPE)
    seconds = ["ps", "-o", "times=", "-p", str(process.pid)]
    eventually(lambda: int(subprocess.check_output(seconds)) >= 1)
    process.send_signal(signal.SIGINT)
    output = process.communicate(timeout=60)[0]
    return process.returncode, [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def hard_words():
    random = Random(1)
    Path("words").write_text("\n".join("".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=5)) for _ in range(9000)))


def test_ctrl_c_saves_the_best_strategy_so_far(hard_words):
    status, [solved] = interrupted("hangman solve words --out saved")
    assert (status, solved["proven"]) == (0, False)
    player = ["ruleout", "hangman", "play", "--words", "words", "--strategy", "saved"]
    played = json.loads(ruleout("hangman", "referee", "--words", "words", "--json", "--", *player).stdout)
    assert played["wins"] == solved["wins"]
    assert sorted(os.listdir()) == ["saved", "words"]


def test_ctrl_c_gives_a_hint_that_says_it_is_not_exact(hard_words):
    status, [hint] = interrupted("hangman hint _____ --words words --unlisted 0")
    assert (status, hint["proven"]) == (0, False)
    status, [hint] = interrupted("ships hint /dev/null --fleet tetrominoes --size 20x20")
    assert (status, hint["exact"]) == (0, False)


def test_ctrl_c_keeps_the_answers_to_earlier_cases():
    Path("boards").write_text("1 1\n.\n6 6\n" + "......\n" * 6)
    status, answers = interrupted("ships solve boards --misses 6")
    assert (status, [answer["case"] for answer in answers]) == (130, [1])


def test_ctrl_c_leaves_only_whole_pairs():
    process = subprocess.Popen(["ruleout", "chat", "gen", "--count", "1000000", "--out", "."])
    eventually(lambda: len(os.listdir()) > 10)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    stems = {Path(name).stem for name in os.listdir()}
    assert set(os.listdir()) == {f"{stem}.{end}" for stem in stems for end in ("in", "out")}


def test_a_write_that_fails_part_way_leaves_the_old_file():
    def allow_100_bytes():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    Path("saved").write_text("old")
    run = ruleout("hangman", "solve", EXAMPLES / "words.txt", "--out", "saved", preexec_fn=allow_100_bytes)
    assert (run.returncode, "saved: cannot write it" in run.stderr) == (2, True)
    assert (os.listdir(), Path("saved").read_text()) == (["saved"], "old")


def test_a_replaced_file_keeps_its_permissions():
    Path("saved").touch(0o600)
    assert ruleout("hangman", "solve", EXAMPLES / "words.txt", "--out", "saved").returncode == 0
    assert Path("saved").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("verb", [["hangman", "referee"], ["ships", "referee"], ["glyphs", "stress"]])
def test_a_helper_that_leaves_the_group_cannot_hold_the_pipes_open(verb):
    helper = "subprocess.Popen(['sleep', '1000'], start_new_session=True)"
    script = f"import subprocess; print({helper}.pid, file=open('pids', 'a'))"
    try:
        run = subprocess.run(["ruleout", *verb, "--", sys.executable, "-c", script], timeout=120)
    finally:
        for pid in Path("pids").read_text().split():
            os.kill(int(pid), signal.SIGKILL)
    assert run.returncode == 1
