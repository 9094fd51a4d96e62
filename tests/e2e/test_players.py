"""A referee against programs that misbehave."""

import signal
import subprocess
from pathlib import Path

import pytest
from conftest import eventually, is_running, ruleout

REFEREES = [["hangman", "referee"], ["ships", "referee"]]


@pytest.mark.parametrize("referee", REFEREES)
@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("sleep 100", "did not send a whole line"),
        ("exit 7", "stopped before END (exit status: 7)"),
        ("while :; do printf aaaaaaaaaaaaaaaa; done", "flooded its output"),
    ],
)
def test_a_foul_is_reported_and_nothing_is_left_running(referee, script, complaint):
    run = ruleout(*referee, "--timeout", 1, "--", "sh", "-c", f"sleep 100 & echo $! > helper; {script}")
    assert run.returncode == 1
    assert complaint in run.stderr
    eventually(lambda: not is_running(int(Path("helper").read_text())))


def test_a_player_that_never_reads_cannot_block_the_referee():
    run = ruleout("hangman", "referee", "--timeout", 1, "--", "yes", "??")
    assert run.returncode == 1
    assert "did not read its input" in run.stderr
    assert "player: ??" in run.stderr


@pytest.mark.parametrize("referee", REFEREES)
def test_ctrl_c_ends_the_player_too(referee):
    process = subprocess.Popen(["ruleout", *referee, "--timeout", "100", "--", "sh", "-c", "echo $$ > pid; sleep 100"])
    eventually(lambda: Path("pid").exists() and Path("pid").read_text())
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    assert not is_running(int(Path("pid").read_text()))
