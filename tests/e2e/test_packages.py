"""Whole problem packages under problemtools, and their submissions under `stress`."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from conftest import EXAMPLES, compiled, ruleout

PUZZLES = ["ships", "codenames", "glyphs", "chat"]
VERDICTS = {"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE"}


def submissions(puzzle, folder="*"):
    return sorted(Path(puzzle).glob(f"submissions/{folder}/*.cpp"))


@pytest.mark.parametrize("puzzle", [*PUZZLES, "hangman"])
def test_verifyproblem_passes_the_package_and_gives_each_submission_its_verdict(puzzle):
    assert ruleout(puzzle, "package", puzzle).returncode == 0
    others = os.pathsep.join(folder for folder in os.get_exec_path() if not shutil.which("ruleout", path=folder))
    command = [shutil.which("verifyproblem"), puzzle]
    run = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": others})
    assert (run.returncode, "0 errors" in run.stdout) == (0, True), run.stdout + run.stderr
    assert len(submissions(puzzle)) >= 2
    for source in submissions(puzzle):
        assert re.search(rf"{source.name}.* OK: {VERDICTS[source.parent.name]}\b", run.stdout), run.stdout


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_plain_stress_passes_the_right_solution_and_catches_each_slow_one(puzzle):
    ruleout(puzzle, "package", puzzle)
    (right,) = submissions(puzzle, "accepted")
    slow = submissions(puzzle, "time_limit_exceeded")
    assert len(slow) >= 2

    def stress(source):
        return ruleout(puzzle, "stress", "--out", f"{source.stem}-found", "--", compiled(source)).stdout

    assert stress(right) == "passed 200 runs\n"
    with ThreadPoolExecutor(2) as pool:
        assert [report.split(":")[0] for report in pool.map(stress, slow)] == ["time-out"] * len(slow)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_worst_alone_defeats_each_slow_solution(puzzle):
    ruleout(puzzle, "package", puzzle)
    worst = ruleout(puzzle, "gen", "--kind", "worst", "--seed", 7).stdout
    for source in submissions(puzzle, "time_limit_exceeded"):
        with pytest.raises(subprocess.TimeoutExpired):
            subprocess.run([compiled(source)], input=worst, text=True, capture_output=True, timeout=2)


@pytest.mark.parametrize("puzzle", [*PUZZLES, "hangman"])
def test_the_archive_has_what_domjudge_reads(puzzle):
    assert ruleout(puzzle, "package", f"{puzzle}.zip").returncode == 0
    with ZipFile(f"{puzzle}.zip") as archive:
        assert archive.testzip() is None
        assert b"validation: custom" in archive.read("problem.yaml")
        assert archive.read("domjudge-problem.ini") == b"timelimit = 2\n"
        statement = archive.read("problem_statement/problem.txt").decode()
        assert statement.startswith(f"{puzzle.title()}\n") and not re.search(r"[\\${}&]", statement)
        # It takes only one validator of each kind.
        kinds = sorted(name.split("/")[0] for name in archive.namelist() if "_validators/" in name)
        assert kinds == ["input_validators", "output_validators"]


def test_a_poj_solution_passes_with_its_own_size_order():
    ruleout("ships", "package", "ships")
    (source,) = submissions("ships", "accepted")
    source.write_text(source.read_text().replace("cin >> width >> height", "cin >> height >> width"))
    program = compiled(source)
    assert ruleout("ships", "stress", "--size-order", "hw", "--", program).stdout == "passed 200 runs\n"
    assert ruleout("ships", "stress", "--", program).returncode == 1


def test_keep_going_counts_each_sort_and_keeps_the_smallest():
    script = 'input=$(cat); case $input in 1*) exit 9;; 2*) echo what;; *) echo "$input" | ruleout chat solve;; esac'
    run = ruleout("chat", "stress", "--runs", 30, "--kind", "names,crowd", "--keep-going", "--", "sh", "-c", script)
    kinds = ["names", "crowd"] * 15
    starts = [ruleout("chat", "gen", "--kind", kind, "--seed", seed).stdout[0] for seed, kind in enumerate(kinds)]
    crashes, malformed = starts.count("1"), starts.count("2")
    assert run.stdout.startswith(
        f"failed {crashes + malformed} of 30 runs: malformed output {malformed}, crash {crashes}\n"
    )
    assert (run.returncode, Path("failure.in").read_text()[0], Path("failure-crash.in").read_text()[0]) == (1, "2", "1")


def interact(player, *arguments):
    """Joins the interactor and a player as a judge does, and gives the interactor's exit status."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(player, **pipes) as contestant:
        command = ["ruleout", "hangman", "referee", "--protocol", *map(str, arguments)]
        interactor = subprocess.Popen(command, stdin=contestant.stdout, stdout=contestant.stdin)
        contestant.stdin.close()
        status = interactor.wait(60)
        contestant.kill()
    return status


def test_the_interactor_speaks_both_protocols():
    words = EXAMPLES / "words.txt"
    player = ["ruleout", "hangman", "play", "--words", words]
    score = ruleout("hangman", "referee", "--words", words, "--", *player).stdout
    Path("any").write_text("")
    Path("all").write_text(f"Wins: {len(words.read_text().split())}\n")
    Path("more").write_text("wins 1000\n")
    stubborn = ["yes", "0"]
    assert interact(player, "icpc", words, "any", ".", "some_flag") == 42
    assert Path("judgemessage.txt").read_text() == score
    assert [interact(stubborn, "icpc", words, "all", "."), interact(["true"], "icpc", words, "any", ".")] == [43, 43]

    assert interact(player, "testlib", words, "score") == 0
    assert Path("score").read_text() == score
    for contestant, answer, status, outcome in [
        (stubborn, "all", 1, "wrong-answer"),
        (player, "more", 3, "fail"),
        (["head", "-c", "9000", "/dev/zero"], "any", 2, "presentation-error"),
        (player, "missing <é>", 3, "fail"),
    ]:
        assert interact(contestant, "testlib", words, "score", answer, "report", "-appes") == status
        assert ElementTree.parse("report").getroot().get("outcome") == outcome
    assert "missing <é>" in ElementTree.parse("report").getroot().text
