#!/usr/bin/env python3
"""battleship.py RULEOUT [GAMES]: times `ships hint` in every position of whole games, for each preset."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

PRESETS = (
    "",
    "--no-touch",
    "--fleet russian",
    "--fleet sea-battle-8",
    "--fleet sea-battle-9",
    "--fleet sploosh-kaboom",
    "--fleet tetrominoes --sinks silent",
    "--opponent person",
)
RETIMED = 5


def positions(ruleout: str, rules: list[str], games: int) -> Iterator[str]:
    """The log before each shot of `ships play`."""
    command = [ruleout, "ships", "play", *rules]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as player:
        assert player.stdin and player.stdout
        for seed in range(games):
            hiding = [] if "--opponent" in rules else rules
            placed = subprocess.check_output([ruleout, "ships", "place", *hiding, "--seed", str(seed), "--json"])
            ships = [{cell["name"] for cell in ship} for ship in json.loads(placed)["ships"]]
            shots: set[str] = set()
            log = ""
            while not all(ship <= shots for ship in ships):
                cell = player.stdout.readline().strip()
                yield log
                shots.add(cell)
                ship = next((ship for ship in ships if cell in ship), None)
                if ship is None:
                    report = "miss"
                else:
                    report = f"sunk {len(ship)}" if ship <= shots and "silent" not in rules else "hit"
                print(report, file=player.stdin)
                log += f"{cell} {report}\n"
        print("END", file=player.stdin)


def timed(command: list[str], log: str) -> tuple[float, bool]:
    """A hint's milliseconds, and whether it was exact."""
    start = time.perf_counter()
    answer = subprocess.check_output(command, input=log, text=True)
    return 1000 * (time.perf_counter() - start), json.loads(answer)["exact"]


def main(ruleout: str, games: int) -> None:
    for preset in PRESETS:
        command = [ruleout, "ships", "hint", "--json", *preset.split()]
        hints = {log: timed(command, log) for log in set(positions(ruleout, preset.split(), games))}
        # One run can be slow by chance, so the slowest are timed again.
        slowest = sorted(hints, key=hints.__getitem__)[-RETIMED:]
        worst = {
            threads: max(min(timed([*command, "--threads", threads], log)[0] for _ in range(3)) for log in slowest)
            for threads in ("1", "2")
        }
        print(
            f"{preset or 'classic'}: {len(hints)} positions, {sum(exact for _, exact in hints.values())} exact;",
            f"median {statistics.median(ms for ms, _ in hints.values()):.0f} ms,",
            f"slowest {worst['1']:.0f} ms on one thread and {worst['2']:.0f} ms on two",
        )


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) == 3 else 10)
