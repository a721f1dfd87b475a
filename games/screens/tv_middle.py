"""What the TV adds to the middle of the table, and which sentences its picture has already said."""

from games.rules import SeatView
from games.rules.cards import RANKS
from games.rules.events import Called, WentOut
from games.screens.middle import find
from games.screens.parts import EMPTY, Part, Parts, Words, part, text
from games.text import words

PARTS = ("coming", "news-pictured", "turn-pictured", "table-cards")
TURNS_AHEAD = 3


def draw(view: SeatView, names: tuple[str, ...], middle: Part) -> Parts:
    shows_the_turn = middle.template == "pile" and not view.choosing
    shows_the_news = middle.template != "pile" and not find(WentOut, view.latest)
    assert not isinstance(middle.facts, str)
    if shows_the_turn:
        middle = part(middle.template, **dict(middle.facts), player=Words(names[view.turn]))
    return {
        "middle": middle,
        "coming": _coming(view, names),
        "news-pictured": text("yes" if shows_the_news else ""),
        "turn-pictured": text("yes" if shows_the_turn else ""),
        "table-cards": text("yes" if view.traits.has_table_cards else ""),
    }


def _coming(view: SeatView, names: tuple[str, ...]) -> Part:
    """The turns after the one that the middle shows. A last play leaves them in doubt."""
    going_out = view.claim and not view.cards_left(view.claim.seat)
    if not view.traits.rank_rotates or going_out or find(Called, view.latest):
        return EMPTY
    round_from_here = ((view.turn + step) % len(names) for step in range(len(names)))
    order = [seat for seat in round_from_here if seat not in view.out]
    first, due = 0 if view.claim else 1, RANKS.index(view.due)
    turns = tuple(
        (words.index(RANKS[(due + ahead) % len(RANKS)]), names[order[ahead % len(order)]])
        for ahead in range(first, first + TURNS_AHEAD)
    )
    return part("tv_coming", turns=turns)
