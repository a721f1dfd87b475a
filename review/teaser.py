"""One true sentence about a finished game, to lead a reader into its review."""

from collections import Counter

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.events import Called, TookPile
from games.table.history import Story, Turn
from games.text.narration import Narrator
from review.turn import mark


def sentence(story: Story, narrator: Narrator) -> str:
    """It goes by the marks that this reader may see, so an open Daily Deal gives nothing away."""
    table, turns, you = story.table, story.turns, narrator.you
    marked = [(turn.claim.seat, turn.move, mark(table, turn, you)) for turn in turns if turn.claim]
    own = [(seat, how) for seat, move, how in marked if move not in story.stand_ins]
    away = Counter(seat for seat, how in own if how == "away")
    if liar := [seat for seat, _count in away.most_common() if seat != you][:1]:
        if you is None:
            return _got_away(narrator.names[liar[0]], away[liar[0]])
        return _lied_to_you(narrator.names[liar[0]], away[liar[0]] + own.count((liar[0], "caught")))
    if you is not None and (count := away[you]):
        said = ngettext("You got away with %(number)s lie.", "You got away with %(number)s lies.", count)
        return said % {"number": apnumber(count)}
    marks = {how for _seat, _move, how in marked}
    if marks and table.is_open_book and "away" not in marks:
        return _("Every lie was caught.") if "caught" in marks else _("Nobody told a single lie.")
    return _biggest_pile(turns, narrator)


def _lied_to_you(name: str, count: int) -> str:
    if count == 2:
        return _("%(name)s lied to you twice.") % {"name": name}
    said = ngettext("%(name)s lied to you once.", "%(name)s lied to you %(number)s times.", count)
    return said % {"name": name, "number": apnumber(count)}


def _got_away(name: str, count: int) -> str:
    said = ngettext("%(name)s got away with %(number)s lie.", "%(name)s got away with %(number)s lies.", count)
    return said % {"name": name, "number": apnumber(count)}


def _biggest_pile(turns: list[Turn], narrator: Narrator) -> str:
    taken = [event for turn in turns for event in turn.events if isinstance(event, Called | TookPile)]
    most = max(taken, key=lambda event: event.pile_size, default=None)
    if most is None or most.pile_size < 2:
        return _("See the game again, turn by turn.")
    taker, count = most.taker if isinstance(most, Called) else most.seat, most.pile_size
    if taker == narrator.you:
        said = ngettext("You picked up %(count)s card in one go.", "You picked up %(count)s cards in one go.", count)
    else:
        said = ngettext(
            "%(name)s picked up %(count)s card in one go.", "%(name)s picked up %(count)s cards in one go.", count
        )
    return said % {"name": narrator.names[taker], "count": count}
