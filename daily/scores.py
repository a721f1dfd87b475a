"""A score is one number, and lower is better.

It is the plays of someone who went out, plus PLACE for each player who went out before them. Otherwise it is the cards
left, plus LOST or UNFINISHED.
"""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from games.rules import Options
from games.rules.calling import is_lie
from games.rules.events import Called, Drew, Event, Played, Stalemate, TookPile, WentOut
from games.text import words

YOU = 0
PLACE = 1000
LOST = 10_000
UNFINISHED = 2 * LOST  # or walking away with one card would beat playing on and being caught
LONGEST_STRIP = 20


class Outcome(Struct):
    cards_left: int
    place: int = 0  # in which they went out, if they did
    finished: bool = False
    truths: int = 0
    lies: int = 0
    caught: int = 0

    @property
    def score(self) -> int:
        if self.place:
            return PLACE * (self.place - 1) + self.truths + self.lies
        return (LOST if self.finished else UNFINISHED) + self.cards_left

    @property
    def strip(self) -> str:
        """A tally, not a sequence: the order would tell a friend which bluffs get called."""
        tally = {"🟩": self.truths, "🟨": self.lies - self.caught, "🟥": self.caught}
        if sum(tally.values()) > LONGEST_STRIP:
            return " ".join(f"{square}{count}" for square, count in tally.items() if count)
        return "".join(square * count for square, count in tally.items()) or "⬜"


def outcome(options: Options, dealt: int, events: Iterable[Event], seat: int = YOU) -> Outcome:
    so_far, gone_out = Outcome(cards_left=dealt), 0
    for event in events:
        match event:
            case Played() if event.seat == seat:
                lie = is_lie(options, event.cards, event.claim)
                so_far.cards_left -= 0 if event.source == "stock" else event.count
                so_far.lies += lie
                so_far.truths += not lie
            case Called() if event.taker == seat:
                so_far.cards_left += event.pile_size
                so_far.caught += event.lie
            case Drew() if event.seat == seat:
                so_far.cards_left += event.count
            case TookPile() if event.seat == seat:
                so_far.cards_left += event.pile_size - bool(event.flipped and not event.chanced)
            case WentOut():
                gone_out += 1
                so_far.place = gone_out if event.seat == seat else so_far.place
                so_far.finished = bool(so_far.place) or not options.play_on
            case Stalemate():
                so_far.finished = True
    return so_far


def is_win(score: int) -> bool:
    return score < PLACE


def in_words(score: int) -> str:
    if is_win(score):
        return ngettext("Out in %(count)s play", "Out in %(count)s plays", score) % {"count": score}
    if score < LOST:
        before, plays = divmod(score, PLACE)
        said = ngettext("Out %(place)s, in %(count)s play", "Out %(place)s, in %(count)s plays", plays)
        return said % {"place": words.place(before + 1), "count": plays}
    left = score % LOST
    if score >= UNFINISHED:
        return ngettext("Unfinished, %(count)s card left", "Unfinished, %(count)s cards left", left) % {"count": left}
    return ngettext("%(count)s card left", "%(count)s cards left", left) % {"count": left}


def against_par(score: int, par: int) -> str:
    """Par is a number of plays, so only a win can be compared with it."""
    if not is_win(score):
        return ""
    if score == par:
        return _("Level with par (%(par)s)") % {"par": par}
    wording = _("%(gap)s under par (%(par)s)") if score < par else _("%(gap)s over par (%(par)s)")
    return wording % {"gap": abs(score - par), "par": par}
