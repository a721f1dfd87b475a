"""One step of a review, as one reader may see it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games import rules
from games.models import Table
from games.models.table import strategy_for
from games.rules import calling
from games.rules.cards import Cards
from games.rules.events import Called, Played, Stood, TookPile
from games.rules.seat_view import UNSEEN
from games.screens import faces
from games.table import history
from games.table.history import Story, Turn
from games.table.packing import Made
from games.table.snapshot import of_table
from games.text import words
from games.text.narration import Narrator
from review import coach, retry

MARKS = {
    "true": gettext_lazy("True"),
    "away": gettext_lazy("Got away with it"),
    "caught": pgettext_lazy("a lie", "Caught"),
    "": gettext_lazy("Nobody called"),
}


def mark(table: Table, turn: Turn, reader: int | None) -> str:
    """Empty for a claim whose cards this reader may not see yet."""
    assert turn.claim
    if not (table.is_open_book or turn.call or turn.claim.seat == reader):
        return ""
    if not history.false_cards(table.options, turn.claim):
        return "true"
    return "caught" if turn.call else "away"


def draw(story: Story, at: int, narrator: Narrator) -> dict[str, object]:
    table, rows, turn, reader = story.table, story.rows, story.turns[at], narrator.you
    seated = [faces.of_seat(seat) for seat in of_table(table).seats]
    actor = getattr(turn.events[0], "seat", None) if turn.events else None

    def visible(seat: int, cards: Cards) -> Cards:
        return cards if table.is_open_book or seat == reader else (UNSEEN,) * len(cards)

    turned_up = turn.pile_ending.flipped if isinstance(turn.pile_ending, TookPile) else None
    told = [narrator.tell(event) for event in turn.events if not isinstance(event, Stood)]
    opening, *rest = told or [_("The deal.")]
    drawn: dict[str, object] = {
        "at": at,
        "opening": opening,
        "rest": " ".join(filter(None, rest)),
        "seats": [
            (
                seated[seat],
                {"count": holding.count, "up": holding.up},
                visible(seat, holding.hand),
                holding.down if table.is_open_book else (UNSEEN,) * len(holding.down),
                seat == actor,
            )
            for seat, holding in enumerate(turn.holdings)
        ],
        "pile": [_visible_play(table, turn, play, reader) for play in turn.pile] + [(turned_up,)] * bool(turned_up),
        "pile_words": _pile_words(turn, narrator),
        "retry_from": None if reader is None else _retry_from(turn, rows, reader, actor),
    }
    if turn.claim:
        verdict = mark(table, turn, reader)
        cards = turn.claim.cards if verdict else (UNSEEN,) * turn.claim.count
        drawn |= {
            "claimed": words.claim(turn.claim.count, turn.claim.claim),
            "cards": [(card, not verdict or calling.is_true(table.options, card, turn.claim.claim)) for card in cards],
            "gesturing": turn.claim.gesture and seated[turn.claim.seat],
            "gesture": turn.claim.gesture,
            "mark": verdict,
            "mark_words": MARKS[verdict],
        }
    elif turn.events and isinstance(turn.events[0], Played):
        drawn["cards"] = [(card, True) for card in turn.events[0].cards]
    elif turned_up:
        drawn["cards"] = [(turned_up, False)]
    if turn.call and table.is_open_book:
        drawn["explanation"] = _explanation(table, rows, turn, narrator)
        drawn |= {"caller": seated[turn.call.caller], "called_for_you": turn.call.caller == reader}
    return drawn


def _visible_play(table: Table, turn: Turn, play: Played, reader: int | None) -> Cards:
    was_turned_over = turn.call is not None and play is turn.claim
    is_seen = table.is_open_book or play.openly or play.seat == reader or was_turned_over
    return play.cards if is_seen else (UNSEEN,) * play.count


def _pile_words(turn: Turn, narrator: Narrator) -> str:
    ending = turn.pile_ending
    if not isinstance(ending, Called | TookPile):
        return _("The pile that left the game") if ending else _("The pile")
    taker = ending.taker if isinstance(ending, Called) else ending.seat
    if taker == narrator.you:
        return _("The pile that you took")
    return _("The pile that %(name)s took") % {"name": narrator.names[taker]}


def _retry_from(turn: Turn, rows: list[Made], reader: int, actor: int | None) -> int | None:
    """How many moves to keep: up to your own play, or up to being asked about someone else's."""
    kept = turn.move if actor == reader else turn.move + 1
    return kept if any(row.move.seat == reader for row in rows[kept:]) else None


def _explanation(table: Table, rows: list[Made], turn: Turn, narrator: Narrator) -> str:
    assert turn.call
    call = rules.Move(turn.call.caller, "call")
    index = next(index for index in range(turn.move, len(rows)) if rows[index].move == call)
    if not rows[index].by_computer:
        return ""
    caller = table.seated[call.seat]
    level = strategy_for(retry.stand_in_level(table, caller), caller.character)
    return coach.explain_call(table.deal, [row.move for row in rows], index, level, narrator.names, narrator.you)
