"""A move as a browser sends it, over the socket or in a form."""

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext_noop
from msgspec import Struct

from games.rules import Move, Refused
from games.rules.moves import WITH_CARDS, Kind

MOST_BYTES = 4096

UNREADABLE = gettext_noop("That move could not be read. Reload the page and try again.")


class MoveInput(Struct, frozen=True):
    step: int
    move: Kind
    cards: tuple[str, ...] = ()
    claim: str | None = None
    position: int | None = None
    gesture: str = ""  # only a character's is kept
    # From a shared device: whom it is for. Several answer a play together, and `callers` are those of them who call.
    seats: tuple[int, ...] = ()
    callers: tuple[int, ...] = ()

    def by(self, seat: int, is_character: bool) -> Move:
        # An answer arrives with whatever is ticked for later.
        cards = self.cards if self.move in WITH_CARDS else ()
        claim = self.claim if self.move == "play" else None
        return Move(seat, self.move, cards, claim, position=self.position, gesture=self.gesture if is_character else "")


def from_frame(text: str) -> MoveInput:
    try:
        return msgspec.json.decode(text, type=MoveInput, strict=False)
    except (msgspec.DecodeError, RecursionError):
        raise Refused(UNREADABLE) from None


def from_form(form: QueryDict) -> MoveInput:
    move, _, position = form.get("move", "").partition(":")  # a button has only one value to send
    try:
        lists = {name: form.getlist(name) for name in ("cards", "seats", "callers")}
        fields = {**form.dict(), **lists, "move": move, "position": position or form.get("position")}
        return msgspec.convert(fields, MoveInput, strict=False)
    except msgspec.ValidationError:
        raise Refused(UNREADABLE) from None
