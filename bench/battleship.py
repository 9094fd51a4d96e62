#!/usr/bin/env python3
"""battleship.py RULEOUT: the slowest `ships hint` in 1,000 classic games.

`ships play` does the same work for each shot, so it finds the 40 slowest positions, and `hint` is timed on those.
"""

import json
import subprocess
import sys
import time

from measure import CACHE, cost


def main(ruleout: str) -> None:
    waits: list[tuple[float, str]] = []
    command = [ruleout, "ships", "play"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as player:
        assert player.stdin and player.stdout
        for seed in range(1000):
            fleet = json.loads(subprocess.check_output([ruleout, "ships", "place", "--seed", str(seed), "--json"]))
            ships = [{cell["name"] for cell in ship} for ship in fleet["ships"]]
            shots: set[str] = set()
            log = ""
            while not all(ship <= shots for ship in ships):
                asked = time.perf_counter()
                cell = player.stdout.readline().strip()
                waits.append((time.perf_counter() - asked, log))
                shots.add(cell)
                ship = next((ship for ship in ships if cell in ship), None)
                report = "miss" if ship is None else f"sunk {len(ship)}" if ship <= shots else "hit"
                print(report, file=player.stdin)
                log += f"{cell} {report}\n"
        print("END", file=player.stdin)

    CACHE.mkdir(exist_ok=True)
    position, slowest = CACHE / "position", 0.0
    for _, log in sorted(waits)[-40:]:
        position.write_text(log)
        slowest = max(slowest, cost([ruleout, "ships", "hint", position], 3).seconds)
    print(f"{len(waits)} positions, slowest hint {slowest * 1000:.0f} ms")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
