"""Signals, links and descriptors as outputs, a disk that fills, and a helper that leaves its program's group."""

import json
import os
import resource
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLES, eventually, hard_list, is_running, ruleout

SAVE = ["hangman", "solve", str(EXAMPLES / "words.txt"), "--out"]
RUNNERS = [["hangman", "referee"], ["ships", "referee"], ["glyphs", "stress"]]


def interrupted(arguments, sent=signal.SIGINT):
    process = subprocess.Popen(["ruleout", *arguments.split(), "--effort", "1e6", "--json"], stdout=subprocess.PIPE)
    seconds = ["ps", "-o", "times=", "-p", str(process.pid)]
    eventually(lambda: int(subprocess.check_output(seconds)) >= 1)
    process.send_signal(sent)
    output = process.communicate(timeout=60)[0]
    return process.returncode, [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def hard_words():
    Path("words").write_text(hard_list())


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_saves_the_best_strategy_so_far(hard_words, sent):
    status, [solved] = interrupted("hangman solve words --out saved", sent)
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


@pytest.mark.parametrize("verb", RUNNERS)
def test_a_helper_that_leaves_the_group_cannot_hold_the_pipes_open(verb):
    helper = "subprocess.Popen(['sleep', '1000'], start_new_session=True)"
    script = f"import subprocess; print({helper}.pid, file=open('pids', 'a'))"
    try:
        run = subprocess.run(["ruleout", *verb, "--", sys.executable, "-c", script], timeout=120)
    finally:
        for pid in Path("pids").read_text().split():
            os.kill(int(pid), signal.SIGKILL)
    assert run.returncode == 1


@pytest.fixture
def start():
    """Starts the command, and ends it after the test whatever happens."""
    started = []

    def start(*arguments, **options):
        started.append(subprocess.Popen(["ruleout", *arguments], **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def sleeper(start):
    """Starts a verb on a program with a helper, neither of which ends. Gives the command and their two ids."""
    pids = []

    def sleeper(verb, **options):
        script = "sleep 1000 & echo $$ $! > draft; mv draft pids; wait"
        process = start(*verb, "--timeout", "1000", "--", "sh", "-c", script, **options)
        eventually(Path("pids").exists)
        pids.extend(map(int, Path("pids").read_text().split()))
        return process, pids

    yield sleeper
    for pid in filter(is_running, pids):
        os.kill(pid, signal.SIGKILL)


@pytest.mark.parametrize("verb", RUNNERS)
@pytest.mark.parametrize(
    ("sent", "status"), [(signal.SIGHUP, -signal.SIGHUP), (signal.SIGQUIT, -signal.SIGQUIT), (signal.SIGTERM, 130)]
)
def test_a_signal_leaves_no_program_running(sleeper, verb, sent, status):
    process, pids = sleeper(verb, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)))
    process.send_signal(sent)
    assert process.wait(30) == status
    eventually(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize("sent", [signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM])
def test_a_signal_that_was_ignored_at_the_start_stays_ignored(sleeper, sent):
    process, [_, helper] = sleeper(["hangman", "referee"], preexec_fn=lambda: signal.signal(sent, signal.SIG_IGN))
    process.send_signal(sent)
    os.kill(helper, signal.SIGKILL)
    assert process.wait(30) == 1, "the referee lives to blame the player for stopping"


def test_sigterm_ends_a_command_whose_output_is_blocked(start):
    Path("boards").write_text("1 1\n.\n" * 20_000)
    unread, output = os.pipe()
    process = start("ships", "solve", "boards", "--json", stdout=output)
    eventually(lambda: not select.select([], [output], [], 0)[1])
    process.terminate()
    assert process.wait(15) == -signal.SIGTERM
    os.close(unread)
    os.close(output)


def test_sigterm_ends_a_command_that_waits_for_a_named_pipe(start):
    def catches_sigterm():
        caught = subprocess.check_output(["ps", "-o", "caught=", "-p", str(process.pid)])
        return int(caught, 16) >> (signal.SIGTERM - 1) & 1

    os.mkfifo("unread")
    process = start(*SAVE, "unread")
    eventually(catches_sigterm)
    process.terminate()
    assert process.wait(15) == -signal.SIGTERM


@pytest.fixture
def solved():
    """The strategy and the report of the example."""
    report = ruleout(*SAVE, "plain").stdout
    return Path("plain").read_text(), report


@pytest.mark.parametrize(
    ("redirection", "expected"),
    [
        ("/dev/stdout >> log", "old {strategy}{report}"),
        ("/dev/stdout > log", "{strategy}{report}"),
        ("/dev/stderr 2>> log", "old {strategy}"),
        ("/dev/fd/5 5>> log", "old {strategy}"),
        ("/dev/fd/5 > log 5>&1", "{strategy}{report}"),
        ("/proc/self/fd/5 5>> log", "old {strategy}"),
        ("link >> log", "old {strategy}{report}"),
    ],
)
def test_a_descriptor_is_written_to_and_its_file_is_not_replaced(solved, redirection, expected):
    strategy, report = solved
    Path("log").write_text("old ")
    Path("link").symlink_to("/dev/stdout")
    subprocess.run(["sh", "-c", f'ruleout "$@" {redirection}', "sh", *SAVE], check=True)
    assert Path("log").read_text() == expected.format(strategy=strategy, report=report)


def test_a_descriptor_that_is_open_for_reading_is_refused():
    Path("input").write_text("old")
    with open("input") as file:
        assert ruleout(*SAVE, "/dev/stdin", stdin=file).returncode == 2
    assert Path("input").read_text() == "old"


def test_a_chain_of_links_is_written_through_even_if_it_dangles(solved):
    strategy, _ = solved
    Path("a/b").mkdir(parents=True)
    Path("first").symlink_to("a/b/second")
    Path("a/b/second").symlink_to("../saved")
    for _ in ("dangling", "whole"):
        assert ruleout(*SAVE, "first").returncode == 0
        assert Path("first").is_symlink() and Path("a/b/second").is_symlink()
        assert Path("a/saved").read_text() == strategy
        Path("a/saved").write_text("old")


@pytest.mark.parametrize("target", ["link", "missing/saved"])
def test_a_link_that_leads_nowhere_is_refused_and_kept(target):
    Path("link").symlink_to(target)
    run = ruleout(*SAVE, "link")
    assert (run.returncode, "link: cannot write it" in run.stderr) == (2, True)
    assert os.readlink("link") == target
