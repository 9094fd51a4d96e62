"""The two views of what words are alike, as four-bit numbers."""

import importlib
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Edges = dict[tuple[int, int], float]

MODELS = {
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
VIEW_LENGTH = 128
# Means and axes are those of the commonest words. A source's first axes tell frequency, and not meaning.
COMMON_WORDS, DROPPED_AXES = 20_000, 2
# The step, in standard deviations, at which 16 even levels best fit a normal distribution.
STEP = 0.335
# How much the words that a word is linked with count beside itself.
RETROFIT = 0.6


def unit(rows: Matrix) -> Matrix:
    lengths: Matrix = np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-12)
    return rows / lengths


def main_axes(rows: Matrix, count: int) -> Matrix:
    common = rows[:COMMON_WORDS]
    return np.linalg.eigh((common.T @ common).astype(np.float64))[1][:, ::-1][:, :count].astype(np.float32)


def cleaned(rows: Matrix) -> Matrix:
    centred = unit(rows) - unit(rows)[:COMMON_WORDS].mean(axis=0)
    dropped = main_axes(centred, DROPPED_AXES)
    return unit(centred - centred @ dropped @ dropped.T)


def retrofitted(rows: Matrix, edges: Edges) -> Matrix:
    """Moves each word towards the words that it is linked with."""
    ends, weights = np.array(list(edges)), np.array(list(edges.values()), dtype=np.float32)
    linked = np.zeros_like(rows)
    for own, other in (ends.T, ends.T[::-1]):
        np.add.at(linked, own, weights[:, None] * rows[other])
    moved: Matrix = rows + RETROFIT * unit(linked)
    return unit(moved - moved[:COMMON_WORDS].mean(axis=0))


def reduced(sources: list[Matrix]) -> Matrix:
    joined = np.hstack([cleaned(source) for source in sources])
    return unit(joined @ main_axes(joined, VIEW_LENGTH))


def packed(view: Matrix) -> NDArray[np.uint8]:
    """Two numbers a byte."""
    # A rotation changes no cosine, and evens out the axes so that one step suits them all.
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(VIEW_LENGTH, VIEW_LENGTH)))[0]
    numbers = view @ rotation * VIEW_LENGTH**0.5
    steps = (np.floor(numbers / STEP) + 8).clip(0, 15)
    pairs: NDArray[np.uint8] = (steps[:, 0::2] + 16 * steps[:, 1::2]).astype(np.uint8)
    return pairs


def encoder(model: str) -> Any:
    return importlib.import_module("sentence_transformers").SentenceTransformer(model, revision=MODELS[model])


def embed(model: str, words: list[str]) -> Matrix:
    rows: Matrix = encoder(model).encode(words, batch_size=256)
    return rows


def tokens() -> set[str]:
    numbers = encoder(list(MODELS)[-1]).tokenizer.get_vocab()
    return {token for token, number in numbers.items() if number < COMMON_WORDS}


class WordVectors:
    """spaCy's."""

    def __init__(self, folder: Path) -> None:
        self.vocab: Any = importlib.import_module("spacy.vocab").Vocab().from_disk(folder)

    def written(self, word: str) -> str | None:
        return next((form for form in (word, word.title(), word.upper()) if self.vocab.has_vector(form)), None)

    def of(self, word: str) -> Matrix:
        """A word that has no vector is the mean of its parts. One that has no known part is like no other."""
        whole = self.written(word)
        forms = [whole] if whole else [form for part in re.split("[ '-]", word) if (form := self.written(part))]
        vector: Matrix = np.mean([self.vocab.get_vector(form) for form in forms or ["the"]], axis=0)
        return vector

    def nearest(self, words: list[str], among: list[str]) -> list[int]:
        """For each word, the place of the one of `among` that is most like it."""
        others = unit(np.array([self.of(word) for word in among]))
        centre = others[:COMMON_WORDS].mean(axis=0)
        others = unit(others - centre)
        rows = unit(np.array([self.of(word) for word in words])) - centre
        batches = np.array_split(rows, len(rows) // 1000 + 1)
        return [int(place) for batch in batches for place in (batch @ others.T).argmax(axis=1)]


def views(words: list[str], word_vectors: WordVectors, edges: Edges) -> NDArray[np.uint8]:
    counted = np.array([word_vectors.of(word) for word in words])
    # The second view stays as it is, to be a second opinion.
    modelled = retrofitted(reduced([embed(model, words) for model in MODELS]), edges)
    return np.hstack([packed(modelled), packed(reduced([counted]))])
