"""Reads generated text back, and holds each sentence against what really happened."""

import re
from collections import Counter
from random import Random

from bots import strategies
from bots.sitting import Sitting
from games import rules
from games.rules.cards import DECK, JOKER, JOKERS, RANKS
from games.text import words
from tests.positions import any_move, random_options

NAMES = ("Ann", "Bob", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon")
RANK_NAMED = {name(rank): rank for rank in RANKS + JOKER for name in (words.rank_name, words.ranks)}
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")

_RANK = "(?:" + "|".join(sorted(RANK_NAMED, key=len, reverse=True)) + ")"
_CARD = f"the (?:Joker|{_RANK} of [a-z]+)"


def _claim(said):
    number, rank = said.split()
    assert words.claim(NUMBERS.index(number), RANK_NAMED[rank]) == said
    return NUMBERS.index(number), RANK_NAMED[rank]


def _count(said):
    assert words.cards(int(said.split()[0])) == said
    return int(said.split()[0])


def named(cards):
    """As {cards} reads them. The two Jokers have one name."""
    assert set(cards) <= {*DECK, *JOKERS}
    return sorted(f"the {words.card_name(card)}" for card in cards)


# What each placeholder matches, and the value that it is read as.
PLACEHOLDERS = {
    "claim": (f"(?:{'|'.join(NUMBERS)}) {_RANK}", _claim),
    "count": (r"\d+ cards?", _count),
    "n": (r"\d+", int),
    "number": ("|".join(NUMBERS), NUMBERS.index),
    "rank": (_RANK, RANK_NAMED.get),
    "ranks": (f"{_RANK}(?:(?:, | and | or ){_RANK})*", lambda said: [RANK_NAMED[n] for n in re.findall(_RANK, said)]),
    "cards": (f"{_CARD}(?:(?:, | and ){_CARD})*", lambda said: sorted(re.findall(_CARD, said))),
    "names": (
        r"[A-Z][a-z]{2}(?:(?:, | and )[A-Z][a-z]{2})*",
        lambda said: [NAMES.index(n) for n in re.findall("[A-Z]..", said)],
    ),
    "odds": (
        r"(?:less than|about|better than) \d in 10",
        lambda said: int(said.split()[-3]) + ("better" in said) - ("less" in said),
    ),
    "text": ("[^.]+", str),
}


class Reading:
    """Sentence patterns, each with the condition under which it is true. Any other sentence fails."""

    def __init__(self, conditions):
        self.met = Counter()
        self.patterns = [(pattern, *self._compile(pattern), true) for pattern, true in conditions.items()]

    @staticmethod
    def _compile(pattern):
        kinds = re.findall(r"{(\w+)}", pattern)
        who = "|".join(("[Yy]ou", *NAMES))
        source = re.sub(r"{(\w+)}", lambda kind: f"({PLACEHOLDERS.get(kind[1], (who,))[0]})", pattern)
        return re.compile(f"(?:{source})[.!?]?"), kinds

    def check(self, text, reader, scene):
        assert not re.search(r"you's|[a-z,] You\b|^you|You (is|wins|takes|misses|calls|says|flips|plays|leads)\b", text)
        assert reader is None or not re.search(rf"\b{NAMES[reader]}\b", text), f"the reader is not called you: {text}"
        for sentence in filter(None, re.split(r"(?<=[.!?]) (?=[A-Z0-9])", text)):
            assert not sentence[0].islower(), text
            matches = (
                (pattern, regex.fullmatch(sentence), kinds, true) for pattern, regex, kinds, true in self.patterns
            )
            pattern, found, kinds, true = next((match for match in matches if match[1]), (None,) * 4)
            assert found, f"nothing says when this is true: {sentence}"
            values = [self._read(kind, said, reader) for kind, said in zip(kinds, found.groups(), strict=True)]
            assert true(scene, *values), f"untrue: {sentence} (in: {text})"
            self.met[pattern] += 1

    @staticmethod
    def _read(kind, said, reader):
        if kind != "who":
            return PLACEHOLDERS[kind][1](said)
        assert said in NAMES or reader is not None, "a watcher is called you"
        return NAMES.index(said) if said in NAMES else reader


def games(game, count, most_plays, skilled=0.5, sizes=(2, 3, 4)):
    """Games under random house rules, as (state, move, events), with bots' and random moves mixed."""
    rng = Random(game)
    for _ in range(count):
        seats = rng.choice(sizes)
        options = rules.options_for(game, random_options(rng, game, seats))
        sitting = Sitting(rules.deal_at_random(game, seats, options, rng))
        steps = [(sitting.state, None, ())]
        while not (state := sitting.state).over and (state.plays < most_plays or state.yet_to_answer):
            view = rng.choice([view for seat in range(seats) if (view := rules.view(state, seat)).prompt.kinds])
            if rng.random() < skilled:
                move = strategies.choose("sharp", view, sitting.memories[view.seat], rng)
            else:
                move = any_move(view, rng)
            move = rules.as_recorded(state, move)
            events = sitting.make(move)
            steps.append((sitting.state, move, events))
        yield steps
