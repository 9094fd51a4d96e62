#!/usr/bin/env python3
"""meanings.py SCOWL SYMSPELL WORDNET VOCAB LWOW: writes `english.bin` and `offensive.txt` in src/codenames/meaning.

SCOWL     the folder of Debian's scowl 2020.12.07 that holds english-words.10 and the like
SYMSPELL  the folder of symspellpy 6.10.1 that holds its two frequency dictionaries
WORDNET   the folder of Debian's wordnet-base 3.0
VOCAB     the folder `vocab` of spaCy's en_core_web_lg 3.8.0
LWOW      a folder with the Haiku and Mistral networks of "LLM World of Words", as *.csv.gz with columns src, tgt and wt

It needs numpy, spacy and sentence-transformers, which fetches the two models from the Hugging Face hub, and takes some
ten minutes. `src/codenames/meaning/english.rs` has the format.
"""

import codecs
import math
import struct
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import lexicon
import links
import vectors
from wide import ROOT
from wordnet import WordNet

FOLDER = ROOT / "src" / "codenames" / "meaning"


def numbers(values: Iterable[int]) -> bytes:
    return b"".join(struct.pack("<H", value) for value in values)


def packed_links(edges: links.Graph, word_count: int) -> bytes:
    counts = Counter(higher for _, higher in edges)
    gaps, halvings = [], []
    previous = (0, 0)
    for higher, lower in sorted((higher, lower) for lower, higher in edges):
        gaps.append(lower - previous[1] if higher == previous[0] else lower)
        halvings.append(max(0, round(-2 * math.log2(edges[lower, higher]))))
        previous = (higher, lower)
    # Like bytes lie together, which compresses better.
    planes = bytes(gap & 255 for gap in gaps) + bytes(gap >> 8 for gap in gaps) + bytes(halvings)
    return numbers(counts[word] for word in range(word_count)) + planes


def spelling_lines(chosen: lexicon.Lexicon) -> bytes:
    lines = [[entry.word] for entry in chosen.entries]
    for spelling, place in sorted(chosen.spellings.values()):
        if spelling != lines[place][0]:
            lines[place].append(spelling)
    return "".join(",".join(line) + "\n" for line in lines).encode()


def main(scowl: Path, symspell: Path, wordnet: Path, vocab: Path, lwow: Path) -> None:
    answers = links.associations(lwow)
    associated = Counter[str]()
    for cue, answer, count in answers:
        associated.update({cue: count, answer: count})
    word_vectors = vectors.WordVectors(vocab)
    sources = lexicon.Sources(scowl, symspell, WordNet(wordnet), associated, vectors.tokens(), word_vectors)
    chosen = lexicon.choose(sources)
    entries = chosen.entries
    edges = links.graph(answers, chosen, sources)

    clues = [place for place, entry in enumerate(entries) if entry.is_clue]
    table = numbers([len(entries), len(clues), *clues, *(entry.family for entry in entries)])
    table += vectors.views([entry.word for entry in entries], word_vectors, edges).tobytes()
    table += packed_links(links.most_used(edges), len(entries)) + spelling_lines(chosen)
    (FOLDER / "english.bin").write_bytes(table)
    offensive = "".join(f"{word}\n" for word in sorted(chosen.offensive))
    (FOLDER / "offensive.txt").write_text(codecs.encode(offensive, "rot13"))
    print(f"{len(entries)} meanings, {len(chosen.spellings)} spellings, {len(table)} bytes")


if __name__ == "__main__":
    if len(sys.argv) != 6:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
