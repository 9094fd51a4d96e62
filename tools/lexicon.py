"""The words of the table of meanings: which are in it, which may be clues, and which are forms of each other."""

import codecs
import math
import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from wide import RANK_BY_SIZE, ROOT, read_familiar, read_scowl

WORDS, PHRASES, CLUES = 34_500, 2_500, 14_000
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
# WordNet's marks for disparagement, ethnic slurs and obscenity.
OFFENSIVE_USAGES = {"06717170", "06718862", "07124340"}
# WordNet's kinds of noun whose names are fair clues: languages, places, planets and days. People's are too ambiguous.
NAMED_KINDS = {"10", "15", "17", "28"}
LAST_NAME_RANK = 9_000
# Other words that nobody wants said at their table, with all their forms. In ROT13.
UNWANTED = """
ahqr ahqvfg ahqvgl anmv arteb arterff avccyr avttn avttre betl betnfz bevragny bofprar cbbs cbea cbeab cbeabtencul
cbeabtencure cbeabtencuvp cebfgvghgr cebfgvghgvba cebzvfphbhf cebzvfphvgl cevpx cflpub chffl chovp cnafl cnrqbcuvyr
crargengvba cravf cravyr creirefvba creireg crqbcuvyr crr cunyyhf cunyyvp cvff cvffrq cvzc cynlobl dhrre encr encvfg
enhapul enpvfg enpvfz enpvny ergneq ergneqngvba ergneqrq erpghz erpgny erqarpx erqfxva fbqbzl fcbbx fcnaxvat fcnfgvp
fcrez fcvafgre fcvp fdhnj fgevccre fgevcgrnfr fhvpvqny fhvpvqr fjvatre fnintr fnqvfg fnqvfz fpebghz fpubbytvey frk
frkhny frkhnyvgl frkhnyyl frkl frqhpgvir frzra fuvg fuvggl fvffl fyhg fynir fynirel fzhg fzhggl gbcyrff genaal
genaffrkhny genafirfgvgr gheq gjng greebevfg greebevfz grfgvf grfgvpyr gvg gvggl iblrhe ihyin intvan intvany
ivetvavgl ivoengbe jbc jnax jnaxre jrapu jrgonpx juber nahf nany nefr nelna nff nffrf nffubyr nffung nobegvba nohfre
obaqntr obare obbgl obbo obyybpxf oebgury ohfgl ohgg ohggbpx ohttre ohyyfuvg onfgneq orfgvnyvgl ovfrkhny ovgpu
ovgpul oybjwbo pbaphovar pbaqbz pbba pbbyvr pbpx pbpxfhpxre pbyberq pbybherq pebgpu penc penccl pevccyr pevccyrq
phag phz puvax pvephzpvfr pyvgbevf qbhpur qhzo qlxr qnexvr qntb qnza qnzzvg qrsbezrq qvpx qvxr qvyqb rarzn rebgvp
rebgvpn rerpgvba rfxvzb rkgerzvfg rwnphyngr rwnphyngvba sbeavpngvba sbercynl sberfxva shpx shpxre shpxvat snaal sneg
snfpvfg snrprf snt snttbg srgvfu srgvfuvfg srpny srprf svatrevat tbabeeurn tbbx tbqqnza tbqqnzarq tevatb tlcfl tnl
trabpvqr travgny travgnyf travgnyvn tvcfl tvtbyb ubaxl ubbxre ubeal ubybpnhfg ubzb ubzbfrkhny ubzbfrkhnyvgl uhffl
uhfgyre unaqvpnccrq unerz uneybg urecrf urezncuebqvgr urgrebfrkhny urngura uvgyre uvyyovyyl vafrzvangvba vagreenpvny
vagrepbhefr vainyvq vaprfg vasvqry vawha vqvbg vzcbgrapr vzorpvyr wnc wrex wrj wrjvfu xvax xvaxl xvxr xxx xyna ybbal
yhangvp ylapu yrfovna yrjq yrpure yvovqb zbatby zbatbybvq zbeba zbgureshpxre zbyrfg zbyrfgngvba zhfyvz zhynggb
znfbpuvfg znffnper znfgheongr znfgheongvba zvfgerff zvqtrg
"""
# Words of grammar that WordNet also lists with a rare meaning.
GRAMMAR = """
about above after again all also any are being been before below but can come did does down each either even ever
few for get going got had has have here his how its just least less let like many may might more most much must near
neither next non none not now off once only other out over own per said same shall should some still such than that
the then there thou through thus too under until upon very via was well were what when while who why will with would
yes yet
"""
# Halves of names, and names that people know as a person's or a firm's.
FALSE_PLACES = """
avon brunswick frederick gary hampshire helena leon logan nancy netscape nissan orleans oscar pierre salvador toyota
zealand
"""
ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")]
DEGREES = [("er", ""), ("er", "e"), ("est", ""), ("est", "e")]


class Entry(NamedTuple):
    word: str
    is_clue: bool
    family: int


class Sense(NamedTuple):
    kind: str
    words: list[str]
    # Each is a symbol, the key of the sense that it points at, and the places of its two words from 1, or 0.
    pointers: list[tuple[str, str, int, int]]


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
                self.senses[part + offset] = Sense(kind, words, pointers)
            self.index[part] = {
                word.replace("_", " "): [part + offset for offset in rest[-int(count) :]]
                for word, _, count, *rest in records(f"index.{part}")
            }
            self.irregular += [(form, base) for form, *bases in records(f"{part}.exc") for base in bases]

    def first_senses(self, word: str) -> list[Sense]:
        return [self.senses[index[word][0]] for index in self.index.values() if word in index]

    def bases(self, word: str) -> list[str]:
        """The words of which this one is a regular inflection."""
        return [
            base
            for parts, endings in ((["noun"], ENDINGS[:4]), (["verb"], ENDINGS), (["adj"], DEGREES))
            for ending, stem in endings
            if word.endswith(ending) and len(base := word.removesuffix(ending) + stem) > 2
            if any(base in self.index[part] for part in parts)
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


def phrases(bigrams: Path, wordnet: WordNet, known: set[str]) -> list[str]:
    """WordNet's commonest nouns of two words, and its names of places."""
    counts = Counter({" ".join(line.split()[:2]): int(line.split()[2]) for line in bigrams.read_text().splitlines()})
    nouns = [noun for noun in wordnet.index["noun"] if noun.count(" ") == 1 and set(noun.split()) <= known]
    nouns = [noun for noun in nouns if counts[noun] and not set(noun.split()) & set(GRAMMAR.split())]
    return sorted(nouns, key=lambda noun: -counts[noun])[:PHRASES]


def choose(scowl: Path, symspell: Path, wordnet_folder: Path, has_vector: Callable[[str], bool]) -> list[Entry]:
    """The entries, commonest first."""
    sizes, _, ordinary = read_scowl(scowl)
    wordnet = WordNet(wordnet_folder)
    lines = (symspell / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig").splitlines()
    book_ranks = {line.split()[0]: rank for rank, line in enumerate(lines)}
    familiar_ranks = {word: rank for rank, word in enumerate(read_familiar())}

    def rarity(word: str) -> float:
        # Books are short of everyday things, and an inflection says little that its base does not.
        in_books = book_ranks.get(word, RANK_BY_SIZE[sizes[word]])
        is_inflection = not wordnet.first_senses(word) and bool(wordnet.bases(word))
        return min(in_books * (2 if is_inflection else 1), 1000 + 1.5 * familiar_ranks.get(word, math.inf))

    cards = (ROOT / "src" / "codenames" / "meaning" / "cards.txt").read_text().splitlines()
    candidates = [word for word in sizes if word.isalpha() and has_vector(word)]
    words = sorted(candidates, key=lambda word: (rarity(word), word))[:WORDS]
    words += phrases(symspell / "frequency_bigramdictionary_en_243_342.txt", wordnet, set(words)) + cards
    # A lookup ignores spaces, so only the first of `ice cream` and `icecream` is kept.
    words = list({word.replace(" ", ""): word for word in reversed(words)}.values())[::-1]
    family = families(words, wordnet)
    unwanted = set(codecs.decode(UNWANTED, "rot13").split() + FALSE_PLACES.split())

    irregular = {form for form, _ in wordnet.irregular}

    def may_be_clue(word: str) -> bool:
        senses = [sense for sense in wordnet.first_senses(word) if sense.kind != "02"]
        forms = [word, *wordnet.bases(word)]
        if len(word) < 3 or " " in word or word in GRAMMAR.split() or not set(word) & set("aeiouy"):
            return False
        if any(form in unwanted or wordnet.is_offensive(form) for form in forms):
            return False
        is_name = any(sense.kind in NAMED_KINDS and is_full_name(word.title(), sense) for sense in senses)
        if is_name or word not in ordinary:
            return is_name and len(word) > 3 and rarity(word) < LAST_NAME_RANK
        # Such as `fattened` and `shook`.
        is_past = (
            word.endswith(("ed", "est")) and len(forms) > 1 or word in irregular and word not in wordnet.index["noun"]
        )
        return sizes[word] <= 40 and not is_past and any(word in sense.words for sense in senses)

    clues = set([word for word in words if may_be_clue(word)][:CLUES])
    return [Entry(word, word in clues, family[word]) for word in words]
