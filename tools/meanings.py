#!/usr/bin/env python3
"""meanings.py SCOWL SYMSPELL WORDNET VOCAB: writes src/codenames/meaning/english.bin, the built-in table of meanings.

SCOWL     the folder of Debian's scowl 2020.12.07 that holds english-words.10 and the like
SYMSPELL  the folder of symspellpy 6.10.1 that holds its two frequency dictionaries
WORDNET   the folder of Debian's wordnet-base 3.0
VOCAB     the folder `vocab` of spaCy's en_core_web_lg 3.8.0

It needs numpy, spacy and sentence-transformers, which fetches the two models from the Hugging Face hub, and takes some
ten minutes. `src/codenames/meaning/english.rs` has the format.
"""

import importlib
import struct
import sys
from pathlib import Path
from typing import Any

import lexicon
import numpy as np
from numpy.typing import NDArray
from wide import ROOT

Matrix = NDArray[np.float32]

MODELS = {
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
VIEW_LENGTH = 128
# Means and axes are those of the commonest words. A source's first axes tell frequency, and not meaning.
COMMON_WORDS, DROPPED_AXES = 20_000, 2
# The step, in standard deviations, at which 16 even levels best fit a normal distribution.
STEP = 0.335


def unit(rows: Matrix) -> Matrix:
    lengths: Matrix = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / lengths


def main_axes(rows: Matrix, count: int) -> Matrix:
    common = rows[:COMMON_WORDS]
    return np.linalg.eigh((common.T @ common).astype(np.float64))[1][:, ::-1][:, :count].astype(np.float32)


def cleaned(rows: Matrix) -> Matrix:
    centred = unit(rows) - unit(rows)[:COMMON_WORDS].mean(axis=0)
    dropped = main_axes(centred, DROPPED_AXES)
    return unit(centred - centred @ dropped @ dropped.T)


def view(sources: list[Matrix]) -> NDArray[np.uint8]:
    """The sources side by side, reduced, as two numbers a byte."""
    joined = np.hstack([cleaned(source) for source in sources])
    # A rotation changes no cosine, and evens out the axes so that one step suits them all.
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(VIEW_LENGTH, VIEW_LENGTH)))[0]
    numbers = unit(joined @ main_axes(joined, VIEW_LENGTH)) @ rotation * VIEW_LENGTH**0.5
    steps = (np.floor(numbers / STEP) + 8).clip(0, 15)
    packed: NDArray[np.uint8] = (steps[:, 0::2] + 16 * steps[:, 1::2]).astype(np.uint8)
    return packed


def embed(model: str, words: list[str]) -> Matrix:
    encoder = importlib.import_module("sentence_transformers").SentenceTransformer(model, revision=MODELS[model])
    rows: Matrix = encoder.encode(words, batch_size=256)
    return rows


def main(scowl: Path, symspell: Path, wordnet: Path, vocab_folder: Path) -> None:
    vocab: Any = importlib.import_module("spacy.vocab").Vocab().from_disk(vocab_folder)

    def written(word: str) -> str:
        return word if vocab.has_vector(word) else word.title()

    entries = lexicon.choose(scowl, symspell, wordnet, lambda word: bool(vocab.has_vector(written(word))))
    words = [entry.word for entry in entries]
    counted = np.array([np.mean([vocab.get_vector(written(part)) for part in word.split()], axis=0) for word in words])
    vectors = np.hstack([view([embed(model, words) for model in MODELS]), view([counted])])

    order = sorted(range(len(entries)), key=lambda index: not entries[index].is_clue)
    table = struct.pack("<HH", len(entries), sum(entry.is_clue for entry in entries))
    table += struct.pack(f"<{len(order)}H", *(entries[index].family for index in order))
    table += vectors[order].tobytes() + "".join(f"{words[index]}\n" for index in order).encode()
    (ROOT / "src" / "codenames" / "meaning" / "english.bin").write_bytes(table)
    print(f"{len(words)} words, {len(table)} bytes")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
