#!/usr/bin/env python3
"""server.py RULEOUT: a minute of good, bad and oversize requests on 50 connections. Reads memory as Linux shows it."""

import http.client
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
GOOD = [
    ("ships/hint", "battleship.txt"),
    ("ships/solve", "ships.txt"),
    ("chat/solve", "chat.txt"),
    ("glyphs/scan", "parts.png"),
]
SECONDS = 60

Request = tuple[str, bytes, int, bytes | None]


def client(port: int, requests: list[Request], seed: int) -> Counter[int]:
    rng, statuses, end = random.Random(seed), Counter[int](), time.monotonic() + SECONDS
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    while time.monotonic() < end:
        route, body, status, expected = rng.choice(requests)
        connection.request("POST", f"/api/{route}", body)
        reply = connection.getresponse()
        text = reply.read()
        assert reply.status in (status, 429), (route, reply.status)
        assert text == expected if reply.status == 200 else json.loads(text)["error"]
        statuses[reply.status] += 1
    return statuses


def main(ruleout: str) -> None:
    requests: list[Request] = [("chat/solve", b"\n" * (9 << 20), 413, None)]
    for route, example in GOOD:
        body = (EXAMPLES / example).read_bytes()
        expected = subprocess.check_output([ruleout, *route.split("/"), "--json"], input=body)
        requests += [(route, body, 200, expected), (route, b"nonsense", 400, None)] * 2
    server = subprocess.Popen([ruleout, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        assert server.stdout
        port = int(server.stdout.readline().rsplit(":", 1)[1].strip("/\n"))
        with ThreadPoolExecutor(50) as pool:
            clients = [pool.submit(client, port, requests, seed) for seed in range(50)]
            for _ in range(6):
                time.sleep(SECONDS / 6)
                kib = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
                print(f"{int(kib) >> 10} MiB", end="  ", flush=True)
        print("\nreplies by status:", dict(sum((done.result() for done in clients), Counter[int]())))
    finally:
        server.kill()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
