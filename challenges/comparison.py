"""Two games of one deal, side by side: the first moment at which their players chose differently."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Table
from games.rules import Move
from games.rules.cards import Cards
from games.rules.events import Event, Laid, Passed, Peeked, Played, TookPile
from games.table import history
from games.table.history import Story, Turn
from games.text import names
from games.text.narration import Narrator


class Side(NamedTuple):
    at: int  # the turn, in its replay
    cards: Cards
    said: str  # the choice, and what came of it


class Parting(NamedTuple):
    before: str  # what both players faced
    yours: Side | None = None
    theirs: Side | None = None


class Game:
    """One of the two, in words for the reader. `name` is empty for their own."""

    def __init__(self, table: Table, seat: int, name: str) -> None:
        self.story, self.seat = Story(table), seat
        seated = [name if one.number == seat else names.shown(one.name) for one in table.seated]
        self.narrator = Narrator(tuple(map(names.in_sentence, seated)), None if name else seat)

    def has_called(self, at: int) -> bool:
        turns = self.story.turns
        end = turns[at + 1].move if at + 1 < len(turns) else None
        return bool(turns[at].claim) and Move(self.seat, "call") in self.story.moves[turns[at].move : end]

    def own_cards(self, at: int) -> Cards | None:
        """The cards that the player chose in this turn. None if the turn was someone else's."""
        match self.story.turns[at].events[0]:
            case Laid(up=up):
                return up[self.seat]
            case Played(seat=self.seat, cards=cards):
                return cards
            case TookPile(seat=self.seat, flipped=card) | Peeked(seat=self.seat, card=card):
                return (card,) if card else ()
            case Passed(seat=self.seat):
                return ()
        return None

    def interjects(self, at: int) -> bool:
        """Whether the player moved out of turn here."""
        opening = self.story.turns[at].events[0]
        return isinstance(opening, Played) and opening.seat == self.seat and bool(opening.out_of_turn)

    def outline(self, at: int) -> list[object]:
        """Of a turn, without its suits. The first item is what began it."""

        def plain(event: Event) -> object:
            if isinstance(event, Played):
                return event.seat, event.claim, _ranks(event.cards)
            return type(event), getattr(event, "seat", None), getattr(event, "caller", None)

        return [plain(event) for event in self.story.turns[at].events]

    def play(self, at: int) -> Side:
        turn = self.story.turns[at]
        if isinstance(turn.events[0], Laid):
            said = self.narrator.about(self.seat, _("You laid these face up."), _("%(name)s laid these face up."))
        else:
            said = self._tell(turn, turn.events)
        return Side(at, self.own_cards(at) or (), said)

    def answer(self, at: int) -> Side:
        turn, about = self.story.turns[at], self.narrator.about
        if not self.has_called(at):
            choice = about(self.seat, _("You let it go."), _("%(name)s let it go."))
        elif turn.call and turn.call.caller != self.seat:
            choice = about(
                self.seat, _("You called, but another call counted."), _("%(name)s called, but another call counted.")
            )
        else:
            choice = ""  # the call's own sentence says it
        return Side(at, (), f"{choice} {self._tell(turn, turn.events[1:])}".strip())

    def _tell(self, turn: Turn, events: list[Event]) -> str:
        said = [self.narrator.tell(event) for event in events]
        if turn.claim and not turn.call:
            is_lie = history.false_cards(self.story.table.options, turn.claim)
            said.append(_("It was a lie.") if is_lie else _("It was true."))
        return " ".join(filter(None, said))


def _ranks(cards: Cards | None) -> list[str] | None:
    return None if cards is None else sorted(card[0] for card in cards)


def first_parting(yours: Game, theirs: Game) -> Parting:
    """A different suit counts only if the games then went apart by themselves."""
    by_suit = None
    for at in range(1, min(len(yours.story.turns), len(theirs.story.turns))):
        mine, other = yours.own_cards(at), theirs.own_cards(at)
        begins_alike = yours.outline(at)[0] == theirs.outline(at)[0] and _ranks(mine) == _ranks(other)
        if mine != other or not begins_alike:
            if (mine is None or other is None) and not (yours.interjects(at) or theirs.interjects(at)):
                break
            parting = Parting("", yours.play(at), theirs.play(at))
            if not begins_alike:
                return parting
            by_suit = by_suit or parting
        if yours.has_called(at) != theirs.has_called(at):
            claim = yours.story.turns[at].events[0]
            return Parting(yours.narrator.tell(claim), yours.answer(at), theirs.answer(at))
        if yours.outline(at) != theirs.outline(at):
            break
    else:
        return by_suit or Parting(_("You both made the same choices, all the way through."))
    return by_suit or Parting(_("The games went different ways before either of you chose differently."))
