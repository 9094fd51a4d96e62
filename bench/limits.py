#!/usr/bin/env python3
"""limits.py RULEOUT: inputs at the promised sizes must work, and those past a limit must be refused with exit 2.

Each run has 4 GiB of address space and five minutes. It needs about 1 GB in the temp folder.
"""

import itertools
import os
import random
import resource
import string
import struct
import subprocess
import sys
import time
import zlib
from collections.abc import Callable, Iterator

from measure import CACHE

CAP = 4 << 30
LETTERS = string.ascii_lowercase + "абвгдежзийклмнопрстуфхцчшщъыьэюяαβγδεζ"

Chunks = Iterator[str | bytes]


def gigabyte_of_pictures() -> Chunks:
    yield from itertools.repeat("200 50\n" + ("f" * 50 + "\n") * 200, 100_000)


def long_words() -> Chunks:
    for _ in range(2_000_000):
        yield "".join(random.choices(LETTERS, k=random.randint(1, 64))) + "\n"


def too_many_words() -> Chunks:
    for word in itertools.islice(itertools.product(string.ascii_lowercase, repeat=6), (1 << 24) + 1):
        yield "".join(word) + "\n"


def boards() -> Chunks:
    def board() -> str:
        cells = [random.choice([cell, cell.upper()]) for cell in "rrrrrrrrbbbbbbbbnnnnnnn"] + ["r", "x"]
        random.shuffle(cells)
        return "".join("".join(cells[row : row + 5]) + "\n" for row in range(0, 25, 5))

    yield "100000\n" + "".join("".join(random.choices(string.ascii_lowercase, k=9)) + "\n" for _ in range(100_000))
    yield "10000000\n"
    yield from itertools.repeat("".join(board() for _ in range(100_000)), 100)


def messages() -> Chunks:
    yield "1\n100000\n" + " ".join(f"u{user}" for user in range(100_000)) + "\n10000000\n"
    yield from itertools.repeat("".join(f"u{user}:hi u0\n?:u1, u{user}\n" for user in range(1, 50_001)), 100)


def png(width: int, height: int, rows: int) -> Chunks:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    packer = zlib.compressobj(1)
    data = b"".join(packer.compress(b"\0" + bytes([255 * (row // 50 % 2)]) * width) for row in range(rows))
    yield b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    yield chunk(b"IDAT" + data + packer.flush()) + chunk(b"IEND")


def text(contents: str) -> Callable[[], Chunks]:
    return lambda: iter([contents])


# What is tried, the command, its input or the size of an empty one, and the exit status that it must give.
TRIALS: list[tuple[str, str, Callable[[], Chunks] | int, int]] = [
    ("1 GB of text", "glyphs solve", gigabyte_of_pictures, 0),
    ("2 million words of up to 64 letters of 64", "hangman solve --effort 0.01", long_words, 0),
    ("10 million boards", "codenames solve", boards, 0),
    ("10 million messages among 100,000 users", "chat solve", messages, 0),
    ("500 million pixels", "glyphs scan", lambda: png(25_000, 20_000, 20_000), 0),
    ("16x16 cells", "ships solve", text("16 16\n" + ("." * 16 + "\n") * 16), 0),
    ("26x26 cells, 64 ships", "ships hint --size 26x26 --fleet " + ",".join("2" * 64), text(""), 0),
    ("2 GiB and a byte", "chat solve", (2 << 30) + 1, 2),
    ("2 GiB and a byte", "chat validate", (2 << 30) + 1, 2),
    ("17x16 cells", "ships solve", text("17 16\n"), 2),
    ("27x26 cells", "ships hint", text(("." * 27 + "\n") * 26), 2),
    ("65 ships", "ships hint --fleet " + ",".join("1" * 65), text(""), 2),
    ("a 65th letter", "hangman solve", text("\n".join(LETTERS + "η")), 2),
    ("16,777,217 words", "hangman solve", too_many_words, 2),
    ("2^31 pixels and a row", "glyphs solve", text("32769 16384\n"), 2),
    ("1,000 million pixels and a row", "glyphs scan", lambda: png(40_000, 25_001, 1), 2),
]


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (300, 300))


def main(ruleout: str) -> None:
    CACHE.mkdir(exist_ok=True)
    random.seed(1)
    path, holds = CACHE / "limit", True
    for name, arguments, source, expected in TRIALS:
        with path.open("wb") as file:
            if isinstance(source, int):
                file.truncate(source)
            else:
                file.writelines(chunk.encode() if isinstance(chunk, str) else chunk for chunk in source())
        start = time.perf_counter()
        process = subprocess.Popen([ruleout, *arguments.split(), path], stdout=subprocess.DEVNULL, preexec_fn=cap)
        _, status, usage = os.wait4(process.pid, 0)
        status, seconds = os.waitstatus_to_exitcode(status), time.perf_counter() - start
        print(f"{name}: exit {status} after {seconds:.2f} s, in {usage.ru_maxrss >> 10} MiB", flush=True)
        holds &= status == expected
    path.unlink()
    sys.exit(0 if holds else 1)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
