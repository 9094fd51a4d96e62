"""The graph of what words go together, from free associations and from what a dictionary links."""

import csv
import gzip
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from lexicon import GRAMMAR, Lexicon, Sources

# A link between two words, and how much it counts.
Link = tuple[str, str, float]
# The weight of each edge, by the places of its two entries, the lower first.
Graph = dict[tuple[int, int], float]

# An answer that is given ten times as often is only five times as strong a link.
COUNT_POWER = 0.7
# WordNet's marks for a kind, an instance, a part, a member, a substance, an opposite, a likeness and a topic.
RELATIONS = {"@", "@i", "#p", "#m", "#s", "%p", "%m", "%s", "!", "&", ";c", "+", "=", "\\"}
FILLERS = set(GRAMMAR) | set(
    """
    and especially etc from her into make one person she someone somebody something their them these they this those
    used usually various which whose without you your
    """.split()
)
SHORTEST_PART = 3
# Only a common word is taken for half of a compound.
LAST_PART_RANK = 12_000
# A pair is a set phrase if it is this many times as frequent as its words would make it by chance.
LEAST_LIFT = 15
# So many edges fit in the table.
MOST_EDGES = 420_000
# The rank of a word that is half as likely to be asked for as the commonest.
HALVING_RANK = 2_000


def associations(folder: Path) -> list[tuple[str, str, int]]:
    rows = []
    for path in sorted(folder.glob("*.csv.gz")):
        with gzip.open(path, "rt") as file:
            rows += [(row["src"], row["tgt"], int(row["wt"])) for row in csv.DictReader(file)]
    return rows


def content_words(text: str) -> list[str]:
    return [word for word in re.findall("[a-z]+", text.lower()) if len(word) >= SHORTEST_PART and word not in FILLERS]


def definitions(lexicon: Lexicon, sources: Sources) -> Iterator[Link]:
    """A word is linked with what defines each of its senses. A later sense counts for less."""
    wordnet = sources.wordnet
    for entry in lexicon.entries:
        for place, sense in wordnet.ranked_senses(entry.word):
            share = 1 / math.sqrt(1 + place)
            related = [wordnet.senses[key].words[0] for symbol, key, *_ in sense.pointers if symbol in RELATIONS]
            for others in (sense.words, related, content_words(sense.definition)):
                yield from ((entry.word, other, share / math.sqrt(len(others))) for other in others)


def compounds(lexicon: Lexicon, sources: Sources) -> Iterator[Link]:
    """The words of `polar bear` and `snowball` are linked with each other and with the whole."""
    wordnet = sources.wordnet
    common = {entry.word for entry in lexicon.entries[:LAST_PART_RANK] if entry.word in wordnet.index["noun"]}
    common |= {entry.word for entry in lexicon.entries[:LAST_PART_RANK] if entry.word in wordnet.index["adj"]}
    common -= FILLERS
    entries = {entry.word for entry in lexicon.entries}
    for word in sorted(entries | set(wordnet.index["noun"])):
        cuts = range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
        if word.isalpha():
            splits = [[word[:cut], word[cut:]] for cut in cuts if word[:cut] in common and word[cut:] in common]
        else:
            splits = [content_words(word)]
        for parts in splits:
            strength = 1.0 if word in entries else 0.4
            yield from ((one, other, strength) for one, other in combinations([word, *parts], 2))


def set_phrases(sources: Sources) -> Iterator[Link]:
    counts = {tuple(pair.split()): count for pair, count in sources.bigrams().items()}
    firsts, seconds = Counter[str](), Counter[str]()
    for (first, second), count in counts.items():
        firsts[first] += count
        seconds[second] += count
    total = sum(counts.values())
    for (first, second), count in counts.items():
        is_frequent = count * total > LEAST_LIFT * firsts[first] * seconds[second]
        if is_frequent and len(content_words(f"{first} {second}")) == 2:
            yield first, second, 0.5


def normalised(links: list[Link], lexicon: Lexicon) -> Graph:
    """Each edge is divided by the root of both its ends' sums, lest a word with many links point everywhere."""
    weights: Graph = defaultdict(float)
    for one, other, weight in links:
        first, second = lexicon.place(one), lexicon.place(other)
        if first is not None and second is not None and first != second:
            weights[min(first, second), max(first, second)] += weight
    sums: dict[int, float] = defaultdict(float)
    for ends, weight in weights.items():
        for end in ends:
            sums[end] += weight
    return {(one, other): weight / math.sqrt(sums[one] * sums[other]) for (one, other), weight in weights.items()}


def graph(answers: list[tuple[str, str, int]], lexicon: Lexicon, sources: Sources) -> Graph:
    """Free associations and the dictionary count alike."""
    associated = [(cue, answer, count**COUNT_POWER) for cue, answer, count in answers]
    listed = [*definitions(lexicon, sources), *compounds(lexicon, sources), *set_phrases(sources)]
    edges = normalised(listed, lexicon)
    for edge, weight in normalised(associated, lexicon).items():
        edges[edge] = edges.get(edge, 0) + weight
    return edges


def most_used(edges: Graph) -> Graph:
    """The strong edges between common words."""

    def use(edge: tuple[int, int]) -> float:
        return edges[edge] / math.sqrt((edge[0] + HALVING_RANK) * (edge[1] + HALVING_RANK))

    return {edge: edges[edge] for edge in sorted(edges, key=use, reverse=True)[:MOST_EDGES]}
