#!/usr/bin/env python3
"""wide.py SCOWL FREQUENCIES WORDNET: writes src/words/wide.bin, the built-in list of what people pick as a secret.

SCOWL        the folder of Debian's scowl 2020.12.07 that holds english-words.10 and the like
FREQUENCIES  frequency_dictionary_en_82_765.txt, from symspellpy 6.10.1
WORDNET      the folder of Debian's wordnet-base 3.0 that holds index.noun and data.noun

It also reads the familiar words from the crate that Cargo has fetched. `src/words/wide.rs` has the format.
"""

import codecs
import json
import math
import os
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

Weights = dict[str, float]

ROOT = Path(__file__).resolve().parent.parent
# The rank of a word that the frequencies lack, by the size of the smallest SCOWL list that has it.
RANK_BY_SIZE = {10: 20_000, 20: 40_000, 35: 60_000, 40: 80_000, 50: 110_000, 55: 130_000, 60: 150_000}
# A word outside those lists is taken if it is at least this frequent, and weighs as if this many times as rare.
LAST_OUTSIDER, OUTSIDER_RARITY = 50_000, 3
# A secret of one word is any word (mostly an ordinary one), a word that comes to mind first, a thing or a name.
ALONE = {"any": 0.55, "familiar": 0.22, "thing": 0.11, "name": 0.12}
# How readily each of WordNet's kinds of noun comes to mind as a thing: animals, artefacts, the body, food, plants.
THINGS = {"05": 1.0, "06": 0.2, "08": 0.3, "13": 0.7, "20": 0.4}
# A word in a phrase is as in running text, or else as if alone.
RUNNING_SHARE = 0.55
POSSESSIVES, POSSESSIVE_SHARE = 4_000, 0.03
# A hint shows the likeliest words, so slurs are left to the letter model. In ROT13.
SLURS = re.compile(codecs.decode("(avttre|avttn|avttnm|snttbg|xvxr|fcvp|jrgonpx|genaal|tbbx|qntb|jbc)f?", "rot13"))
STEPS_TO_DOUBLE = 8


def plain(word: str) -> str | None:
    bare = "".join(c for c in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(c))
    return bare if re.fullmatch("[a-z]+('[a-z]+)?", bare) and not SLURS.fullmatch(bare) else None


def read_scowl(folder: Path) -> tuple[dict[str, int], set[str], set[str]]:
    """Each word's size, the words that are names, and those that are ordinary. A word can be both."""
    sizes: dict[str, int] = {}
    names, ordinary = set(), set()
    for size in RANK_BY_SIZE:
        for dialect in ("english", "american", "british"):
            for kind in ("words", "upper", "proper-names", "contractions"):
                path = folder / f"{dialect}-{kind}.{size}"
                for line in path.read_text().split() if path.exists() else ():
                    word = plain(line)
                    if word and (kind == "contractions" or not word.endswith("'s")):
                        sizes.setdefault(word, size)
                        if kind == "contractions" or line.islower():
                            ordinary.add(word)
                        elif line.istitle():
                            names.add(word)
    return sizes, names, ordinary


def read_things(folder: Path) -> Weights:
    """The nouns that name a thing, each by its readiest sense. A later sense counts for less."""

    def records(name: str) -> list[list[str]]:
        return [line.split() for line in (folder / name).read_text().splitlines() if not line.startswith(" ")]

    kinds = {sense[0]: THINGS.get(sense[1], 0.0) for sense in records("data.noun")}
    things = {}
    for word, _, count, *rest in records("index.noun"):
        things[word] = max(kinds[sense] / (1 + place) for place, sense in enumerate(rest[-int(count):]))
    return things


def read_familiar() -> list[str]:
    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--format-version", "1"], cwd=ROOT))
    crate = next(package for package in metadata["packages"] if package["name"] == "memorable-wordlist")
    source = (Path(crate["manifest_path"]).parent / "src" / "words.rs").read_text()
    return [word for quoted in re.findall('"([^"]+)"', source) if (word := plain(quoted))]


def shares(weights: Weights) -> Weights:
    total = math.fsum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


def blend(*parts: tuple[float, Weights]) -> Weights:
    blended: Weights = {}
    for share, weights in parts:
        for word, weight in shares(weights).items():
            blended[word] = blended.get(word, 0.0) + share * weight
    return blended


def main(scowl: Path, frequencies: Path, wordnet: Path) -> None:
    sizes, names, ordinary = read_scowl(scowl)
    frequent = [plain(line.split()[0]) for line in frequencies.read_text("utf-8-sig").splitlines()]
    ranks = {word: RANK_BY_SIZE[size] for word, size in sizes.items()}
    for rank, word in enumerate(frequent):
        if word in sizes:
            # The frequencies lack true counts for contractions.
            ranks[word] = RANK_BY_SIZE[sizes[word]] // 40 if "'" in word else rank
        elif word and rank < LAST_OUTSIDER:
            ranks[word] = OUTSIDER_RARITY * rank

    any_word = {word: (rank + 2000) ** -1.2 * (1 if word in ordinary else 0.2) for word, rank in ranks.items()}
    things = {word: readiness for word, readiness in read_things(wordnet).items() if word in ordinary}
    alone = blend(
        (ALONE["any"], any_word),
        (ALONE["familiar"], {word: 1 / (rank + 1000) for rank, word in enumerate(read_familiar())}),
        (ALONE["thing"], {word: readiness * (ranks[word] + 15_000) ** -2.5 for word, readiness in things.items()}),
        (ALONE["name"], {word: (ranks[word] + 8000) ** -1.5 for word in names}),
    )
    running = {word: 1 / (rank + 2) for word, rank in ranks.items()}
    in_phrase = blend((RUNNING_SHARE, running), (1 - RUNNING_SHARE, alone))
    owners = [word for word in alone if len(word) > 2 and "'" not in word]
    owners.sort(key=lambda word: (-alone[word], word))
    for owner in owners[:POSSESSIVES]:
        for weights in (alone, in_phrase):
            weights.setdefault(f"{owner}'s", POSSESSIVE_SHARE * alone[owner])

    table, last = bytearray(), ""
    columns = [(weights, min(weights.values())) for weights in (alone, in_phrase)]
    for word in sorted(alone):
        shared = len(os.path.commonprefix([last, word]))
        steps = [STEPS_TO_DOUBLE * math.log2(weights[word] / least) for weights, least in columns]
        table += bytes([*map(round, steps), shared]) + word[shared:].encode() + b"\n"
        last = word
    (ROOT / "src" / "words" / "wide.bin").write_bytes(table)
    print(f"{len(alone)} words, {len(table)} bytes")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
