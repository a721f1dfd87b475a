"""Visible events, put into sentences for one reader."""

from msgspec import Struct

from games import words
from games.rules import SeatView
from games.rules.cards import of_rank
from games.rules.events import Called, Event, Played, Stalemate, Stood, WentOut


class Narrator(Struct, frozen=True):
    names: tuple[str, ...]
    you: int | None

    def who(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def does(self, seat: int, they: str, you: str) -> str:
        return f"You {you}" if seat == self.you else f"{self.names[seat]} {they}"

    def tell(self, event: Event) -> str:
        match event:
            case Played():
                return f"{self.who(event.seat)} claimed {words.claim(event.count, event.claim)}."
            case Stood():
                return "Nobody called."
            case Called():
                return f"{self.who(event.caller)} called Cheat! {self.verdict(event)}"
            case WentOut():
                return f"{self.does(event.seat, 'is', 'are')} out of cards."
            case Stalemate():
                return "After 1,000 plays, the game is a stalemate."

    def verdict(self, call: Called) -> str:
        pile = words.cards(call.pile_size)
        if call.lie:
            return f"{self.does(call.seat, 'lied and takes', 'lied and take')} {pile}."
        taker = "you take" if call.caller == self.you else f"{self.names[call.caller]} takes"
        return f"{self.who(call.seat)} told the truth, so {taker} {pile}."

    def just_happened(self, view: SeatView) -> str:
        if not view.latest:
            return "The cards are dealt."
        return " ".join(self.tell(event) for event in view.latest[1:] or view.latest)

    def what_next(self, view: SeatView) -> str:
        if view.result:
            winners = [seat for seat, place in enumerate(view.result.places) if place == 1]
            if len(winners) > 1:
                return f"{words.listed([self.who(seat) for seat in winners])} share the win."
            return f"{self.does(winners[0], 'wins', 'win')}!"
        if "call" in view.prompt.kinds:
            return "Call Cheat! or let it go."
        if view.claim:
            return self._waiting(view, view.claim)
        if "play" in view.prompt.kinds:
            held = len(of_rank(view.hand, view.due))
            advice = f"You hold {words.NUMBERS[held]}." if held else "You hold none, so bluff!"
            return f"Your turn: play {words.ranks(view.due)}. {advice}"
        return f"{self.who(view.turn)} plays {words.ranks(view.due)} next."

    def _waiting(self, view: SeatView, claim: Played) -> str:
        waiting = f"Waiting for {words.listed([self.who(seat) for seat in view.awaited])}."
        if len(view.awaited) > 2:
            waiting = f"Waiting for {len(view.awaited)} players."
        if view.seat in (None, claim.seat, *view.out):
            return waiting if len(view.awaited) <= 2 else "Will anyone call?"
        return f"{'You called Cheat!' if view.called else 'You let it go.'} {waiting}"
