"""The real judge tools, set up as docs/judging.md shows, and `stress` against programs that misbehave."""

import json
import subprocess
from pathlib import Path

import pytest
from conftest import eventually, is_running, ruleout

PUZZLES = ["ships", "codenames", "glyphs", "chat"]
UP_TO_DATE = json.dumps({f"online-judge-{name}": {"time": 9e9, "version": "0.0"} for name in ("tools", "api-client")})


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    Path(path).chmod(0o755)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_oj_accepts_the_right_program_and_rejects_a_wrong_one(puzzle):
    assert ruleout(puzzle, "gen", "--count", 8, "--out", "test").returncode == 0
    # Without a recent record, oj asks the network for its latest version.
    write("cache/online-judge-tools/pypi.json", UP_TO_DATE)

    def oj(command):
        arguments = ["oj", "test", "-c", command, "--judge-command", f"ruleout {puzzle} check"]
        return subprocess.run(
            ["env", f"XDG_CACHE_HOME={Path('cache').resolve()}", *arguments], capture_output=True, text=True
        )

    right, wrong = oj(f"ruleout {puzzle} solve"), oj("echo IMPOSSIBLE")
    assert (right.returncode, wrong.returncode) == (0, 1), right.stdout + right.stderr
    assert "8 cases" in right.stdout + right.stderr


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("echo boom >&2; kill -SEGV $$", "crash: signal: 11"),
        ("sleep 100", "time-out"),
        ("yes", "runaway output"),
        ("yes >&2", "time-out"),
        ("echo what", "malformed output in case 1"),
    ],
)
def test_stress_tells_failures_apart_and_leaves_nothing_running(script, verdict):
    timeout = 0.1 if verdict == "time-out" else 30
    run = ruleout(
        "glyphs",
        "stress",
        "--timeout",
        timeout,
        "--out",
        "found",
        "--",
        "sh",
        "-c",
        f"sleep 100 & echo $! >> pids; {script}",
    )
    assert run.returncode == 1
    assert run.stdout.startswith(verdict)
    assert ruleout("glyphs", "check", "found/failure.in", "found/failure.out").stdout == "accepted\n"
    eventually(lambda: not any(is_running(int(pid)) for pid in Path("pids").read_text().split()))


def test_the_command_that_stress_prints_repeats_the_failure():
    script = "ruleout chat solve | sed 's/: /:/' # it's $HOME"
    run = ruleout("chat", "stress", "--out", "a b", "--", "sh", "-c", script)
    repeat = subprocess.run(run.stdout.splitlines()[-1], shell=True, capture_output=True, text=True)
    assert (repeat.returncode, repeat.stdout[:22]) == (1, "wrong answer in case 1")
