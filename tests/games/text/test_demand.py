"""What the table says must be played is exactly what goes."""

import re
from random import Random

import pytest

from games import rules
from games.rules import magic
from games.rules.cards import ACE_HIGH, JOKER
from games.screens import learning, middle
from games.text import words
from games.text.narration import Narrator
from tests.positions import cheathead, palace, random_options, updown

NARRATOR = Narrator(("Ann", "Bob", "Cat"), None)
RANK_NAMED = {words.rank_name(rank): rank for rank in ACE_HIGH + JOKER}


def next_up(state):
    return dict(middle.draw(rules.view(state, None), NARRATOR, dict.fromkeys(range(3), (0, 0))).facts)["wanted"]


def as_read(said, options):
    """The ranks that a player would take these words to allow."""
    powers = set(magic.powers(options))
    if re.search("magic|anything|nothing", said) or not powers:
        return _by_value(said, powers)
    bound, _, others = said.partition(", or ") if not said.startswith("only") else ("", "", said[5:])
    if re.fullmatch(r"\w+s", others):
        return _by_value(said, powers)
    return _by_value(bound, powers) | {RANK_NAMED[name] for name in re.split(", | or ", others) if name}


def _by_value(said, powers):
    if found := re.match(r"(\w+) or higher", said):
        named = ACE_HIGH[ACE_HIGH.index(RANK_NAMED[found[1]]) :]
    elif found := re.match(r"lower than (\w+)", said):
        named = ACE_HIGH[: ACE_HIGH.index(RANK_NAMED[found[1]])]
    elif found := re.match(r"(\w+) or lower", said):
        named = ACE_HIGH[: ACE_HIGH.index(RANK_NAMED[found[1]]) + 1]
    elif said.startswith("anything"):
        named = {*ACE_HIGH, *powers}
    else:
        named = [RANK_NAMED[name] for name in re.findall(r"(\w+)s\b", said)]
    if said.endswith("no magic"):
        return set(named) - powers
    return set(named) | (powers if said.endswith("magic") else set())


@pytest.mark.parametrize(
    ("pile", "options", "said"),
    [
        ("KS X1", {}, "only Aces"),
        ("KS", {}, "Aces or magic"),
        ("9S", {}, "9 or higher, or magic"),
        ("9S", {"powers": {}}, "9 or higher"),
        ("8S X1", {}, "lower than 8, no magic"),
        ("9S X1", {"powers": {"9": "skip", "X": "no_magic"}}, "10 or higher, no magic"),
        ("7S", {"powers": {"7": "low", "8": "skip"}, "in_order": ["7", "8"]}, "7 or lower"),
        ("2S", {"powers": {"2": "low"}}, "only magic"),
        ("3S", {"powers": {"2": "reset", "3": "low"}}, "only magic"),
        ("AS X1", {"powers": {"A": "reverse", "X": "no_magic"}}, "nothing"),
    ],
)
def test_the_demand_names_no_rank_that_does_not_go(pile, options, said):
    assert next_up(palace("4H", "5H", pile=pile, **options)) == said


def test_the_demand_is_exactly_the_ranks_that_go_under_any_powers():
    rng = Random("demand")
    for _ in range(1000):
        options = random_options(rng, "cheathead", 2)
        ranks = ACE_HIGH + JOKER * (JOKER in options["powers"] and not options["wild_jokers"])
        pile = " ".join(f"4H={rank}" for rank in rng.choices([*ranks, *set(ranks) & set(options["powers"])], k=3))
        state = cheathead("5H", "6H", pile=pile, **options)
        assert as_read(next_up(state), state.options) == set(rules.view(state, 0).prompt.claims), (pile, options)


def test_the_first_tip_of_palace_does_not_ask_for_a_higher_card_on_an_8():
    tips = dict(dict(learning.tips(rules.view(palace("4H 9H", "5H", pile="8S"), 0), ("Ann", "Bob")).facts)["tips"])
    assert tips["beat"] == "Tap one or more cards of one rank, then Play. Dim cards cannot go on this pile."


def test_no_stock_is_shown_when_nobody_draws():
    def shown(state):
        return middle.supplies(rules.view(state, 0)).html

    assert "Stock <b>2</b>" in shown(updown("3S", "4S", "5S", stock="9H 9D"))
    assert "Stock" not in shown(updown("3S", "4S", "5S", stock="9H 9D", draw=False))
    assert "Stock" not in shown(palace("3S", "4S"))
