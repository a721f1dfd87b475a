"""Visible events, put into sentences for one reader."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.text import capfirst
from msgspec import Struct

from games.rules import SeatView
from games.rules import events as happened
from games.rules.cards import of_rank
from games.text import gestures, turn_prompt, words
from games.text.caching import gettext as _
from games.text.caching import ngettext, pgettext


class Narrator(Struct, frozen=True, gc=False):
    names: tuple[str, ...]
    you: int | None

    def who(self, seat: int) -> str:
        """As a label. A sentence about the reader is a sentence of its own."""
        return pgettext("a label for the reader", "You") if seat == self.you else self.names[seat]

    def name_unless_you(self, seat: int) -> str:
        return "" if seat == self.you else self.names[seat]

    def about(self, seat: int, yours: str, theirs: str, **facts: object) -> str:
        """Whichever wording fits, filled in. Only `theirs` has a name."""
        return (yours if seat == self.you else theirs) % (facts | {"name": self.names[seat]})

    def tell(self, event: happened.Event) -> str:
        """One sentence, or an empty string for an event that is not worth telling."""
        match event:
            case happened.Played():
                return self._played(event)
            case happened.Jumped() if event.robbed == event.seat:
                return ""
            case happened.Jumped():
                return self.about(event.robbed, _("You lose your turn."), _("%(name)s loses the turn."))
            case happened.Stood():
                return _("Nobody called.")
            case happened.Called():
                called = self.about(event.caller, _("You called Cheat!"), _("%(name)s called Cheat!"))
                return f"{called} {self.verdict(event)}"
            case happened.TookPile():
                return self._picked_up(event)
            case happened.Peeked():
                theirs = _("%(name)s peeked at a face-down card.")
                return self.about(event.seat, _("You peeked at a face-down card."), theirs)
            case happened.Laid():
                return _("The face-up cards are chosen.")
            case happened.Burnt():
                return _("Four of a kind burns the pile!") if event.four else _("The pile burns!")
            case happened.Reversed():
                return _("Play changes direction.")
            case happened.Skipped(others=()):
                return self.about(event.seat, _("You miss a turn."), _("%(name)s misses a turn."))
            case happened.Skipped():
                return self._skipped_several((event.seat, *event.others))
            case happened.Passed():
                return self.about(event.seat, _("You passed."), _("%(name)s passed."))
            case happened.Cleared():
                return _("Everyone has passed, so the pile leaves the game.")
            case happened.WentOut():
                return self.about(event.seat, _("You are out of cards."), _("%(name)s is out of cards."))
            case happened.Stalemate():
                return _("After %(plays)s plays, the fewest cards wins.") % {"plays": intcomma(event.plays)}
            case happened.Drew():
                return ""

    def _played(self, play: happened.Played) -> str:
        claim = words.claim(play.count, play.claim)
        if play.source == "down":
            yours, theirs = _("You flipped %(card)s, and it goes."), _("%(name)s flipped %(card)s, and it goes.")
            return self.about(play.seat, yours, theirs, card=words.the_card(play.cards[0]))
        if play.source == "stock":
            yours = _("You chanced the stock, and %(card)s goes.")
            theirs = _("%(name)s chanced the stock, and %(card)s goes.")
            return self.about(play.seat, yours, theirs, card=words.the_card(play.cards[0]))
        if play.out_of_turn == "jump":
            return self.about(
                play.seat, _("You jumped in with %(claim)s!"), _("%(name)s jumped in with %(claim)s!"), claim=claim
            )
        if play.out_of_turn == "add":
            return self.about(play.seat, _("You added %(claim)s."), _("%(name)s added %(claim)s."), claim=claim)
        if not play.openly:
            said = self.about(play.seat, _("You claimed %(claim)s."), _("%(name)s claimed %(claim)s."), claim=claim)
            return f"{said} {gestures.sentence(play.gesture, self.names[play.seat])}".rstrip()
        if len(of_rank(play.cards, play.claim)) < play.count:
            yours, theirs = _("You played %(cards)s as %(claim)s."), _("%(name)s played %(cards)s as %(claim)s.")
            return self.about(play.seat, yours, theirs, cards=words.card_names(play.cards), claim=claim)
        return self.about(play.seat, _("You played %(claim)s."), _("%(name)s played %(claim)s."), claim=claim)

    def _picked_up(self, took: happened.TookPile) -> str:
        count = took.pile_size
        if not took.flipped:
            yours = ngettext("You picked up %(count)d card.", "You picked up %(count)d cards.", count)
            theirs = ngettext("%(name)s picked up %(count)d card.", "%(name)s picked up %(count)d cards.", count)
            return self.about(took.seat, yours, theirs, count=count)
        if took.chanced:
            yours = ngettext(
                "You chanced the stock, got %(card)s, and picked up %(count)d card.",
                "You chanced the stock, got %(card)s, and picked up %(count)d cards.",
                count,
            )
            theirs = ngettext(
                "%(name)s chanced the stock, got %(card)s, and picked up %(count)d card.",
                "%(name)s chanced the stock, got %(card)s, and picked up %(count)d cards.",
                count,
            )
            return self.about(took.seat, yours, theirs, count=count, card=words.the_card(took.flipped))
        yours = ngettext(
            "You flipped %(card)s, and picked up %(count)d card.",
            "You flipped %(card)s, and picked up %(count)d cards.",
            count,
        )
        theirs = ngettext(
            "%(name)s flipped %(card)s, and picked up %(count)d card.",
            "%(name)s flipped %(card)s, and picked up %(count)d cards.",
            count,
        )
        return self.about(took.seat, yours, theirs, count=count, card=words.the_card(took.flipped))

    def _skipped_several(self, seats: tuple[int, ...]) -> str:
        if len(seats) > 2:  # so many names would cover the seats
            if self.you in seats:
                said = ngettext(
                    "%(number)s player misses a turn, including you.",
                    "%(number)s players miss a turn, including you.",
                    len(seats),
                )
            else:
                said = ngettext("%(number)s player misses a turn.", "%(number)s players miss a turn.", len(seats))
            return str(capfirst(said % {"number": words.number(len(seats))}))
        others = {"names": words.listed([self.names[seat] for seat in seats if seat != self.you])}
        if self.you in seats:
            return _("You miss a turn, along with %(names)s.") % others
        return _("%(names)s miss a turn.") % others

    def verdict(self, call: happened.Called) -> str:
        count = call.pile_size
        if call.lie:
            yours = ngettext("You lied and take %(count)d card.", "You lied and take %(count)d cards.", count)
            theirs = ngettext(
                "%(name)s lied and takes %(count)d card.", "%(name)s lied and takes %(count)d cards.", count
            )
        elif call.caller == self.you:
            yours = theirs = ngettext(
                "%(name)s told the truth, so you take %(count)d card.",
                "%(name)s told the truth, so you take %(count)d cards.",
                count,
            )
        else:
            yours = ngettext(
                "You told the truth, so %(caller)s takes %(count)d card.",
                "You told the truth, so %(caller)s takes %(count)d cards.",
                count,
            )
            theirs = ngettext(
                "%(name)s told the truth, so %(caller)s takes %(count)d card.",
                "%(name)s told the truth, so %(caller)s takes %(count)d cards.",
                count,
            )
        return self.about(call.seat, yours, theirs, count=count, caller=self.names[call.caller])

    def takes(self, seat: int, count: int) -> str:
        yours = ngettext("You take %(count)d card.", "You take %(count)d cards.", count)
        theirs = ngettext("%(name)s takes %(count)d card.", "%(name)s takes %(count)d cards.", count)
        return self.about(seat, yours, theirs, count=count)

    def just_happened(self, view: SeatView) -> str:
        latest = view.latest
        if any(isinstance(event, happened.Called | happened.Stood) for event in latest):
            latest = latest[1:]  # the claim has been told already
        return " ".join(filter(None, map(self.tell, latest))) or _("The cards are dealt.")

    def what_next(self, view: SeatView) -> str:
        if view.result:
            return self._winners([seat for seat, place in enumerate(view.result.places) if place == 1])
        if asked := turn_prompt.of(view):
            return asked
        if view.claim and view.seat not in (None, view.claim.seat, *view.out):
            answered = _("You called Cheat!") if view.called else _("You let it go.")
            return f"{answered} {self._waiting(view)}"
        if view.claim or view.choosing:
            return _("Will anyone call?") if view.claim and len(view.awaited) > 2 else self._waiting(view)
        facts = {"name": self.names[view.turn], "demand": words.demand(view.options, view.demand)}
        if not view.pile and view.demand.rank is None:
            return _("%(name)s leads.") % facts
        if words.nothing_goes(view.options, view.demand):
            return _("%(name)s is next, and nothing goes.") % facts
        if view.traits.has_magic:
            return _("%(name)s is next: %(demand)s.") % facts
        if view.traits.has_passing:
            return _("%(name)s plays %(demand)s or passes.") % facts
        return _("%(name)s plays %(demand)s next.") % facts

    def _winners(self, winners: list[int]) -> str:
        if len(winners) == 1:
            return self.about(winners[0], _("You win!"), _("%(name)s wins!"))
        others = {"names": words.listed([self.names[seat] for seat in winners if seat != self.you])}
        if self.you in winners:
            return _("You share the win with %(names)s.") % others
        return _("%(names)s share the win.") % others

    def _waiting(self, view: SeatView) -> str:
        if (count := len(view.awaited)) > 2:
            return ngettext("Waiting for %(count)d player.", "Waiting for %(count)d players.", count) % {"count": count}
        return _("Waiting for %(names)s.") % {"names": words.listed([self.names[seat] for seat in view.awaited])}
