"""Reads WordNet 3.0's database files."""

import re
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
# The marks for disparagement, ethnic slurs and obscenity.
OFFENSIVE_USAGES = {"06717170", "06718862", "07124340"}
# Each is an ending, and what the base has in its place. `hoped` is from `hope` before it is from `hop`.
PLURALS = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")]
TENSES = [("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]
DEGREES = [("er", "e"), ("er", ""), ("est", "e"), ("est", "")]


class Sense(NamedTuple):
    kind: str
    words: list[str]
    # Each is a symbol, the key of the sense that it points at, and the places of its two words from 1, or 0.
    pointers: list[tuple[str, str, int, int]]
    definition: str


class WordNet:
    def __init__(self, folder: Path) -> None:
        def records(name: str) -> list[list[str]]:
            return [line.split() for line in (folder / name).read_text().splitlines() if not line.startswith(" ")]

        self.senses: dict[str, Sense] = {}
        # For each part of speech, each word's senses from the commonest.
        self.index: dict[str, dict[str, list[str]]] = {}
        self.irregular: list[tuple[str, str]] = []
        for part in sorted(set(PARTS_OF_SPEECH.values())):
            for offset, kind, _, count, *rest in records(f"data.{part}"):
                words = [word.split("(")[0].replace("_", " ") for word in rest[: 2 * int(count, 16) : 2]]
                links = rest[2 * len(words) + 1 :][: 4 * int(rest[2 * len(words)])]
                pointers = [
                    (symbol, PARTS_OF_SPEECH[other] + target, int(places[:2], 16), int(places[2:], 16))
                    for symbol, target, other, places in zip(*[iter(links)] * 4, strict=True)
                ]
                # Examples follow the definition, in quotes.
                definition = " ".join(rest[rest.index("|") + 1 :]).split('"')[0]
                self.senses[part + offset] = Sense(kind, words, pointers, definition)
            self.index[part] = {
                word.replace("_", " "): [part + offset for offset in rest[-int(count) :]]
                for word, _, count, *rest in records(f"index.{part}")
            }
            self.irregular += [(form, base) for form, *bases in records(f"{part}.exc") for base in bases]

    def first_senses(self, word: str) -> list[Sense]:
        return [self.senses[index[word][0]] for index in self.index.values() if word in index]

    def ranked_senses(self, word: str) -> list[tuple[int, Sense]]:
        """All of a word's senses, each with its place from 0 among those of its part of speech."""
        keys = (ranked for index in self.index.values() for ranked in enumerate(index.get(word, [])))
        return [(place, self.senses[key]) for place, key in keys]

    def bases(self, word: str) -> list[str]:
        """The words of which this one is a regular inflection."""
        return [
            base
            for part, endings in (("noun", PLURALS), ("verb", PLURALS + TENSES), ("adj", DEGREES))
            for ending, stem in endings
            if word.endswith(ending) and len(base := word.removesuffix(ending) + stem) > 2 and base in self.index[part]
        ]

    def derivations(self) -> list[tuple[str, str]]:
        """Pairs such as dancer and dance, or French and France. Those that start differently are left out."""
        pairs = [
            (sense.words[own - 1].lower(), self.senses[target].words[other - 1].lower())
            for sense in self.senses.values()
            for symbol, target, own, other in sense.pointers
            if symbol in ("+", "\\") and own and other
        ]
        return [(one, other) for one, other in pairs if one[0] == other[0]]

    def spellings(self) -> list[tuple[str, str]]:
        """Pairs such as centre and center, or grey and gray: synonyms that differ in little but their vowels."""

        def skeleton(word: str) -> str:
            return word[0] + re.sub("[aeiouy]", "", word[1:]).replace("ll", "l").translate(str.maketrans("zc", "ss"))

        synonyms = (pair for sense in self.senses.values() for pair in combinations(map(str.lower, sense.words), 2))
        return [(one, other) for one, other in synonyms if skeleton(one) == skeleton(other)]

    def is_offensive(self, word: str) -> bool:
        usages = (
            target for sense in self.first_senses(word) for symbol, target, *_ in sense.pointers if symbol == ";u"
        )
        return any(usage.removeprefix("noun") in OFFENSIVE_USAGES for usage in usages)
