"""The words of the table of meanings: which have their own, which stand for another, and which may be clues."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from offensive import offensive
from vectors import WordVectors
from wide import RANK_BY_SIZE, ROOT, read_familiar, read_scowl
from wordnet import Sense, WordNet

WORDS, PHRASES, CLUES = 35_500, 2_500, 9_000
# WordNet's kinds of noun whose names are fair clues: languages, places, planets and days. People's are too ambiguous.
NAMED_KINDS = {"10", "15", "17", "28"}
LAST_NAME_RANK = 9_000
# The rank of a word that books lack, if a sentence model has a token for it or associations name it.
MODERN_RANK = 30_000
# Words of grammar that WordNet also lists with a rare meaning.
GRAMMAR = """
about above after again all also any are being been before below but can come did does down each either even ever
few for get going got had has have here his how its just least less let like many may might more most much must near
neither next non none not now off once only other out over own per said same shall should some still such than that
the then there thou through thus too under until upon very via was well were what when while who why will with would
yes yet
""".split()
# Halves of names, and names that people know as a person's or a firm's.
FALSE_PLACES = """
avon brunswick frederick gary hampshire helena leon logan nancy netscape nissan orleans oscar pierre salvador toyota
zealand
""".split()


class Entry(NamedTuple):
    word: str
    is_clue: bool
    family: int


class Lexicon(NamedTuple):
    # The commonest first.
    entries: list[Entry]
    # For the lookup form of each known spelling, that spelling and the place of its entry.
    spellings: dict[str, tuple[str, int]]
    offensive: set[str]

    def place(self, word: str) -> int | None:
        found = self.spellings.get(lookup_form(word.lower()))
        return found[1] if found else None


@dataclass
class Sources:
    scowl: Path
    symspell: Path
    wordnet: WordNet
    # How often each word was given, or was the cue, in the free associations.
    associated: Counter[str]
    # A sentence model's commoner tokens, which include recent names and abbreviations.
    tokens: set[str]
    word_vectors: WordVectors

    def bigrams(self) -> Counter[str]:
        lines = (self.symspell / "frequency_bigramdictionary_en_243_342.txt").read_text().splitlines()
        return Counter({pair: int(count) for pair, count in (line.rsplit(" ", 1) for line in lines)})


def lookup_form(word: str) -> str:
    """As in `spelling.rs`."""
    return re.sub("[ _.'-]", "", word)


def is_plain(word: str) -> bool:
    return bool(re.fullmatch("[a-z][a-z .'-]*", word))


def is_full_name(name: str, sense: Sense) -> bool:
    """An abbreviation starts a longer word of the same sense."""
    return name in sense.words and not any(o != name and o.isalpha() and o.startswith(name) for o in sense.words)


def families(words: list[str], wordnet: WordNet) -> dict[str, int]:
    """For each word, the place of the first one that it is linked with."""
    places = {word: place for place, word in enumerate(words)}
    parents = list(range(len(words)))

    def root(place: int) -> int:
        while parents[place] != place:
            place = parents[place]
        return place

    regular = [(word, base) for word in words for base in wordnet.bases(word)]
    for one, other in regular + wordnet.irregular + wordnet.derivations() + wordnet.spellings():
        if one in places and other in places:
            low, high = sorted([root(places[one]), root(places[other])])
            parents[high] = low
    return {word: root(place) for word, place in places.items()}


def phrases(sources: Sources, known: set[str]) -> list[str]:
    """Entries of several words: WordNet's commonest, those that associations name, and famous names."""
    wordnet, counts = sources.wordnet, sources.bigrams()
    nouns = [noun for noun in wordnet.index["noun"] if noun.count(" ") == 1 and set(noun.split()) <= known]
    nouns = [noun for noun in nouns if counts[noun] and not set(noun.split()) & set(GRAMMAR)]
    listed = sorted(nouns, key=lambda noun: -counts[noun])[:PHRASES]
    associated = [word for word, count in sources.associated.most_common() if count > 20 and wordnet.first_senses(word)]
    # A name is taken to be famous if WordNet explains something else by it.
    definitions = (sense.definition for sense in wordnet.senses.values())
    cited = Counter(name.lower() for text in definitions for name in re.findall(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+", text))
    names = [name for name, _ in cited.most_common() if name in wordnet.index["noun"]]
    return [word for word in listed + associated + names if is_plain(word) and not word.isalpha()]


def stand_ins(words: Iterable[str], places: dict[str, int], wordnet: WordNet) -> dict[str, int]:
    """For each word that has one, the entry that stands for it: its base, a synonym, its root or else its kind."""
    irregular, roots = dict(wordnet.irregular), dict(wordnet.derivations())

    def main_words(senses: Iterable[Sense]) -> list[str]:
        """Those words of the senses that mostly have that sense."""
        pairs = ((word.lower(), sense) for sense in senses for word in sense.words)
        return [word for word, sense in pairs if any(sense is first for first in wordnet.first_senses(word))]

    def candidates(word: str) -> list[str]:
        senses = wordnet.first_senses(word)
        kinds = (wordnet.senses[key] for sense in senses for symbol, key, *_ in sense.pointers if symbol in ("@", "&"))
        is_one_word = word.isalpha()
        bases = [irregular.get(word, word), *wordnet.bases(word)]
        # A pair says more by its own two words than by its kind.
        return bases + main_words(senses) + ([roots.get(word, word), *main_words(kinds)] if is_one_word else [])

    found: dict[str, int] = {}
    words = list(words)
    # The second round finds the forms of the first round's words.
    for _ in range(2):
        known = found | places
        for word in words:
            if word not in known and (other := next((other for other in candidates(word) if other in known), None)):
                found[word] = known[other]
    return found


def choose(sources: Sources) -> Lexicon:
    wordnet = sources.wordnet
    sizes, _, ordinary = read_scowl(sources.scowl)
    lines = (sources.symspell / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig").splitlines()
    book_ranks = {line.split()[0]: rank for rank, line in enumerate(lines)}
    familiar_ranks = {word: rank for rank, word in enumerate(read_familiar())}
    irregular = {form for form, _ in wordnet.irregular}
    modern = sources.tokens | {word for word in sources.associated if word in sizes or wordnet.first_senses(word)}

    def rarity(word: str) -> float:
        # Books are short of everyday things.
        in_books = book_ranks.get(word, RANK_BY_SIZE[sizes.get(word, 60)])
        in_speech = MODERN_RANK + in_books / 1000 if word in modern else math.inf
        return min(in_books, in_speech, 1000 + 1.5 * familiar_ranks.get(word, math.inf))

    def is_inflection(word: str) -> bool:
        return not wordnet.first_senses(word) and (word in irregular or bool(wordnet.bases(word)))

    candidates = [word for word in modern | set(sizes) if word.isalpha() and is_plain(word)]
    candidates = [word for word in candidates if sources.word_vectors.written(word) and not is_inflection(word)]
    words = sorted(candidates, key=lambda word: (rarity(word), word))[:WORDS]
    ours = [ROOT / "src" / "codenames" / "meaning" / "cards.txt", ROOT / "tools" / "names.txt"]
    words += [word for path in ours for word in path.read_text().splitlines()] + phrases(sources, set(words))
    # A lookup ignores spaces, so only the first of `ice cream` and `icecream` is kept.
    firsts: dict[str, str] = {}
    words = list(dict.fromkeys(firsts.setdefault(lookup_form(word), word) for word in words))

    places = {word: place for place, word in enumerate(words)}
    lemmas = {word for index in wordnet.index.values() for word in index}
    pairs = {word for word in lemmas if "-" in word and sources.word_vectors.written(word)}
    pairs |= lemmas & set(sources.associated)
    names = {word.lower() for sense in wordnet.senses.values() for word in sense.words if word.istitle()}
    others = set(sizes) | set(book_ranks) | modern | pairs | {name for name in names if name.count(" ") == 1}
    others = {word for word in others if is_plain(word) and "'" not in word}
    spellings: dict[str, tuple[str, int]] = {}
    places |= stand_ins(sorted(others), places, wordnet)
    # What WordNet lacks, such as `texting`, stands for the entry that is most like it.
    left = sorted(word for word in others - set(places) if sources.word_vectors.written(word))
    places |= zip(left, sources.word_vectors.nearest(left, words), strict=True)
    for word, place in places.items():
        spellings.setdefault(lookup_form(word), (word, place))
    banned = offensive(spellings, wordnet)

    def may_be_clue(word: str) -> bool:
        senses = [sense for sense in wordnet.first_senses(word) if sense.kind != "02"]
        if len(word) < 3 or not word.isalpha() or word not in sizes or not set(word) & set("aeiouy"):
            return False
        if word in banned or word in GRAMMAR or word in FALSE_PLACES:
            return False
        is_name = any(sense.kind in NAMED_KINDS and is_full_name(word.title(), sense) for sense in senses)
        if is_name or word not in ordinary:
            return is_name and len(word) > 3 and rarity(word) < LAST_NAME_RANK
        # Such as `fattened` and `shook`.
        is_past = word.endswith(("ed", "est")) and bool(wordnet.bases(word))
        is_past |= word in irregular and word not in wordnet.index["noun"]
        return sizes[word] <= 40 and not is_past and any(word in sense.words for sense in senses)

    clues = set([word for word in words if may_be_clue(word)][:CLUES])
    family = families(words, wordnet)
    return Lexicon([Entry(word, word in clues, family[word]) for word in words], spellings, banned)
