#!/usr/bin/env python3
"""Time ruleout beside a baseline on the same input, after checking that the answers agree.

usage: race.py RULEOUT RACE [SEED]      (no arguments: list the races)

ruleout runs with --threads 1. Times are whole-process wall time, best of a few runs;
the image peers alone are timed in memory, without reading the file. The last line gives
the ratios and ruleout's peak memory. Exit 0 when every target holds.
Builds and inputs are cached in the temp folder.

Some races need paths in the environment:
  hangman    CHALLENGE_WORDS: the challenge's 4,096 words
  waits      RELEASED: a build of commit 40805ba
  solitaire  SOLITAIRE_PUZZLES: a folder with csplib.txt and open.txt, whose sources docs/benchmarks.md names
"""
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

HERE = Path(__file__).resolve().parent
CACHE = Path(tempfile.gettempdir()) / "ruleout-race"
PEERS = "opencv-python-headless scikit-image scipy connected-components-3d pillow diplib ortools tifffile imagecodecs".split()


class Run(NamedTuple):
    seconds: float
    output: str
    command: list


class Result(NamedTuple):
    name: str
    ours: Run
    theirs: float
    target: float
    most_mib: float


def best(command: list, source: Path = Path(os.devnull), runs: int = 5) -> Run:
    times = []
    with tempfile.NamedTemporaryFile() as out:
        for _ in range(runs):
            with source.open("rb") as stdin, open(out.name, "wb") as stdout:
                start = time.perf_counter()
                status = subprocess.run(command, stdin=stdin, stdout=stdout).returncode
                times.append(time.perf_counter() - start)
            require(status == 0, f"exit {status} from {' '.join(map(str, command))}")
        return Run(min(times), Path(out.name).read_text(), command)


def require(holds: bool, fault: str) -> None:
    if not holds:
        print(fault)
        sys.exit(1)


def given(variable: str, meaning: str) -> Path:
    require(bool(os.environ.get(variable)), f"set {variable} to the path of {meaning}")
    return Path(os.environ[variable])


def built(name: str) -> Path:
    source, binary = HERE / f"{name}.cpp", CACHE / name
    if not binary.exists() or binary.stat().st_mtime < source.stat().st_mtime:
        subprocess.run(["g++", "-std=c++17", "-O3", "-march=native", source, "-o", binary], check=True)
    return binary


def cached(name: str, make: Callable[[], str]) -> Path:
    path = CACHE / name
    if not path.exists():
        path.write_text(make())
    return path


def generated(script: str, *arguments: object) -> Path:
    words = [str(a) for a in arguments]
    command = [sys.executable, str(HERE / script), *words]
    return cached("-".join([script, *words]), lambda: subprocess.check_output(command, text=True))


def ships(ruleout: list, seed: int) -> Iterator[Result]:
    for kind, games, target in (("small", 500, 100), ("hard", 160, 150)):
        boards = generated("ships_gen.py", seed, kind, games)
        ours, theirs = best([*ruleout, "ships", "solve", boards]), best([built("ships")], boards, 1)
        require(ours.output.split() == theirs.output.split(), f"{kind}: answers differ")
        yield Result(kind, ours, theirs.seconds, target, 12)


def codenames(ruleout: list, seed: int) -> Iterator[Result]:
    def impossible(run: Run) -> list[bool]:
        return [line == "IMPOSSIBLE" for line in run.output.splitlines()]

    for kind, target in (("random", 30), ("english", 23), ("adversarial", 30), ("open", 23)):
        boards = generated("codenames_gen.py", seed, 100_000, 100_000, kind)
        ours, theirs = best([*ruleout, "codenames", "solve", boards]), best([built("codenames")], boards, 3)
        require(impossible(ours) == impossible(theirs), f"{kind}: answers differ")
        yield Result(kind, ours, theirs.seconds, target, 32)


def long_chat(seed: int, length: int) -> str:
    """A solvable chat of 100 users in which half of the senders are hidden."""
    rng = random.Random(seed)
    names = [f"user{i}" for i in range(100)]
    filler = "the a build is green, why not? ok! see you later thanks user users".split()
    lines, sender = [f"1\n100\n{' '.join(names)}\n{length}"], 0
    for _ in range(length):
        sender = (sender + rng.randrange(1, 100)) % 100
        text = rng.choices(filler, k=7) + [names[(sender + rng.randrange(1, 100)) % 100]]
        lines.append(f"{rng.choice(['?', names[sender]])}:{' '.join(text)}")
    return "\n".join(lines) + "\n"


def chat(ruleout: list, seed: int) -> Iterator[Result]:
    log = cached(f"chat-{seed}", lambda: long_chat(seed, 1_000_000))
    ours, theirs = best([*ruleout, "chat", "solve", log]), best(["env", "LC_ALL=C", "wc", "-w", log])
    require(ours.output.count("\n") == 1_000_000 and "\n?:" not in ours.output, "chat not restored")
    yield Result("wc-w", ours, theirs.seconds, 4.5, 3 * log.stat().st_size >> 20)


def hangman(ruleout: list, _seed: int) -> Iterator[Result]:
    words = given("CHALLENGE_WORDS", "the challenge's 4,096 words")
    ours = best([*ruleout, "hangman", "solve", words, "--json"], runs=2)
    theirs = best([built("hangman_optimum"), words, "6", "--errors"], runs=1)
    answer = json.loads(ours.output)
    expected = f"optimum {answer['wins']} (totalerr {answer['errors']})"
    require(answer["proven"] and theirs.output.strip().endswith(expected), f"not the optimum: {expected}")
    yield Result("optimum", ours, theirs.seconds, 27, 512)


def heat(ruleout: list, seed: int) -> Iterator[Result]:
    for name, fleet, misses, baseline, target in (
        ("classic-empty", "classic", 0, "heat_pairs touch 5 4 3 3 2", 30),
        ("classic-3-misses", "classic", 3, "heat_pairs touch 5 4 3 3 2", 30),
        ("russian-3-misses", "russian", 3, "heat_dp apart 4 3 3 2 2 2 1 1 1 1", 30),
    ):
        cells = ["."] * 100
        for cell in random.Random(seed).sample(range(100), misses):
            cells[cell] = "o"
        board = CACHE / f"{name}-{seed}"
        board.write_text("".join("".join(cells[r:r + 10]) + "\n" for r in range(0, 100, 10)))
        program, *rules = baseline.split()
        ours = best([*ruleout, "ships", "hint", board, "--fleet", fleet, "--policy", "greedy", "--json"])
        theirs = best([built(program), *rules], board, 3)
        answer = json.loads(ours.output)
        counts = [answer["arrangements"], *(count for row in answer["counts"] for count in row)]
        require(counts == theirs.output.split(), f"{name}: counts differ")
        yield Result(name, ours, theirs.seconds, target, 256)


def positions(released: list, options: list[str], seed: int) -> list[Path]:
    """Logs of the first 30 positions in each of two games."""
    games = CACHE / "-".join(["games", *options, str(seed)])
    if not games.exists():
        referee = [*released, "ships", "referee", "--games", "2", "--seed", str(seed), "--log", games, *options]
        best([*referee, "--", *released, "ships", "play", *options], runs=1)
    shots = [json.loads(line)["shots"] for line in games.read_text().splitlines()]
    return [cached(f"{games.name}-{n}-{fired}", lambda: "\n".join(shots[n][:fired])) for n in range(2) for fired in range(30)]


def as_good(new: dict, old: dict) -> bool:
    if old["exact"]:
        return new["exact"] and new["counts"] == old["counts"]
    error = 0 if new["exact"] else new["probability_error"]
    worst = max(abs(a - b) for rows in zip(new["probabilities"], old["probabilities"]) for a, b in zip(*rows))
    return error <= max(0.005, 1.2 * old["probability_error"]) and worst <= 4 * (error + old["probability_error"])


def waits(ruleout: list, seed: int) -> Iterator[Result]:
    """The slowest Battleship hint, beside that of the release, whose binary RELEASED names."""
    released = [given("RELEASED", "a build of commit 40805ba"), "--threads", "1"]
    for name, options, target in (
        ("tetrominoes", ["--fleet", "tetrominoes"], 3),
        ("seven", ["--fleet", "5,4,4,3,3,2,2", "--size", "12x12"], 4),
        ("russian", ["--fleet", "russian"], 2),
        ("apart", ["--no-touch"], 1.5),
    ):
        pairs = [
            [best([*program, "ships", "hint", "--json", log, *options], runs=2) for program in (ruleout, released)]
            for log in positions(released, options, seed)
        ]
        for new, old in pairs:
            require(as_good(json.loads(new.output), json.loads(old.output)), f"worse odds from {' '.join(map(str, new.command))}")
        ours, theirs = (max(runs, key=lambda run: run.seconds) for runs in zip(*pairs))
        yield Result(name, ours, theirs.seconds, target, 256)


def peers_python() -> Path:
    python, ready = CACHE / "venv" / "bin" / "python", CACHE / "venv" / "-".join(PEERS)
    if not ready.exists():
        subprocess.run([sys.executable, "-m", "venv", CACHE / "venv"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *PEERS], check=True)
        ready.touch()
    return python


def measure(ruleout: list, _seed: int) -> Iterator[Result]:
    for image in ("text", "blobs"):
        report = best([peers_python(), HERE / "measure_peers.py", CACHE, image], runs=1).output
        ours = best([*ruleout, "glyphs", "scan", CACHE / f"{image}.pbm", "--measure", "--csv"])
        require(f"shapes={len(ours.output.splitlines()) - 1} " in report, f"{image}: counts differ")
        yield Result(image, ours, min(map(float, re.findall(r"([\d.]+) ms", report))) / 1000, 6, 128)


def scan(ruleout: list, _seed: int) -> Iterator[Result]:
    python = peers_python()
    for image, peers, target in (
        ("text", ("cv_quads", "cv_contours"), 12),
        ("blobs", ("cv_quads", "cv_contours"), 8),
        ("noise", ("cv_quads", "cc3d_quads"), 6),
    ):
        report = "".join(best([python, HERE / "glyph_peers.py", CACHE, image, p], runs=1).output for p in peers)
        ours = best([*ruleout, "glyphs", "scan", CACHE / f"{image}.pbm", "--summary", "--json"])
        answer = json.loads(ours.output)
        require(f"shapes={answer['shape_count']} holes={answer['hole_count']} " in report, f"{image}: counts differ")
        yield Result(image, ours, min(map(float, re.findall(r"([\d.]+) ms", report))) / 1000, target, 64)


def solitaire(ruleout: list, _seed: int) -> Iterator[Result]:
    for name, target in (("csplib", 150), ("open", 10)):
        puzzles = given("SOLITAIRE_PUZZLES", "the folder of csplib.txt and open.txt") / f"{name}.txt"
        ours = best([*ruleout, "ships", "solitaire", puzzles, "--json"], runs=2)
        theirs = [line.split() for line in best([peers_python(), HERE / "solitaire.py", puzzles], runs=1).output.splitlines()]
        verdicts = [json.loads(line)["verdict"] for line in ours.output.splitlines()]
        require(verdicts == [line[0] for line in theirs], f"{name}: verdicts differ")
        yield Result(name, ours, sum(float(line[1]) for line in theirs) / 1000, target, 64)


def split(ruleout: list, _seed: int) -> Iterator[Result]:
    report = best([peers_python(), HERE / "split_peers.py", CACHE], runs=1).output
    ours = best([*ruleout, "glyphs", "scan", CACHE / "discs.pbm", "--split", "--summary", "--json"], runs=3)
    require(abs(json.loads(ours.output)["shape_count"] / int(report.split()[0]) - 1) < 0.02, "counts differ by over 2%")
    yield Result("discs", ours, min(map(float, re.findall(r"([\d.]+) ms", report))) / 1000, 5, 256)


def main() -> None:
    races = {race.__name__: race for race in (ships, codenames, chat, hangman, heat, waits, scan, measure, split, solitaire)}
    if len(sys.argv) < 3 or sys.argv[2] not in races:
        sys.exit(f"{__doc__}\nraces: {' '.join(races)}")
    CACHE.mkdir(exist_ok=True)
    seed = int(sys.argv[3]) if len(sys.argv) > 3 else 1
    figures, holds = [], True
    for r in races[sys.argv[2]]([sys.argv[1], "--threads", "1"], seed):
        ratio, mib = r.theirs / r.ours.seconds, float(best([built("peak"), *r.ours.command], runs=1).output)
        print(f"{r.name:18}ruleout {r.ours.seconds * 1000:9.1f} ms   baseline {r.theirs * 1000:9.1f} ms")
        figures.append(f"{r.name} {ratio:.1f}x (>={r.target}) {mib:.0f} MiB (<={r.most_mib})")
        holds &= ratio >= r.target and mib <= r.most_mib
    print(", ".join(figures))
    sys.exit(0 if holds else 1)


if __name__ == "__main__":
    main()
