#!/usr/bin/env python3
"""hangman.py RULEOUT: play on Debian's word lists (wamerican, wamerican-insane), and the wait for a hint."""

import random
import re
import subprocess
import sys
import time
from pathlib import Path

from measure import CACHE, cost

LIVES = 6

PHRASES = ["___ ____ __ ___ _____ ____", "/".join(["_" * 8] * 6), "t_e _e_t __ t_e _____ ___e"]


def lower_case_words(name: str) -> list[str]:
    words = sorted(set(re.findall(r"^[a-z]+$", Path("/usr/share/dict", name).read_text(), re.MULTILINE)))
    random.Random(1).shuffle(words)
    return words


def saved(name: str, words: list[str]) -> Path:
    path = CACHE / name
    path.write_text("\n".join(words))
    return path


def referee(name: str, secrets: list[str], command: list[str | Path]) -> None:
    """Plays as `hangman referee` does, but also times every answer."""
    began, longest, wins = time.perf_counter(), 0.0, 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as player:
        assert player.stdin and player.stdout
        for word in secrets:
            guesses: list[str] = []
            while True:
                pattern = "".join(letter if letter in guesses else "_" for letter in word)
                print(pattern, file=player.stdin)
                if pattern == word or sum(guess not in word for guess in guesses) == LIVES:
                    break
                asked = time.perf_counter()
                guesses.append(player.stdout.readline().strip())
                longest = max(longest, time.perf_counter() - asked)
            wins += pattern == word
    pace = len(secrets) / (time.perf_counter() - began)
    print(f"{name}: wins {wins} of {len(secrets)}, {pace:.0f} games a second, longest wait {longest:.2f} s", flush=True)


def main(ruleout: str) -> None:
    CACHE.mkdir(exist_ok=True)
    usual, insane = lower_case_words("american-english"), lower_case_words("american-english-insane")
    hint = [ruleout, "hangman", "hint"]
    patterns = ["_" * length for length in [*range(1, 21), 64]] + PHRASES
    for name in ("wide", "familiar"):
        slowest = max((cost([*hint, pattern, "--builtin", name], 3).seconds, pattern) for pattern in patterns)
        print(f"hint, the {name} list: at most {slowest[0] * 1000:.0f} ms, for {slowest[1]}")
    for length in (5, 9, 17):
        seconds = cost([*hint, "_" * length, "--words", saved("400k", insane[:400_000]), "--unlisted", "0"], 3).seconds
        print(f"hint, 400,000 words, {length} blanks: {seconds * 1000:.0f} ms", flush=True)

    play: list[str | Path] = [ruleout, "hangman", "play", "--words"]
    training = saved("250k", insane[:250_000])
    referee("wamerican, listed", usual[:300], [*play, saved("wamerican", usual)])
    referee("250,000 words, listed", insane[:100], [*play, training])
    referee("250,000 words, unlisted", insane[250_000:260_000], [*play, training, "--unlisted", "1"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
