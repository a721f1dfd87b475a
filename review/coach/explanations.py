"""A bot's own account of a call, from what it could see and remember at its level."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from bots.sitting import Sitting
from bots.strategies import LINEUPS, Memory, level_at
from bots.strategies.calls import is_last_play, lead_would_win
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.venues import bold, tells
from games import rules
from games.rules import Move, SeatView, State
from games.text import words
from review.coach.evidence import facts, gather
from review.coach.motives import wanted_ranks
from review.coach.odds import FAIR_CALL
from review.coach.phrases import Names, about, odds, sentences


def explain_call(
    dealt: State, moves: Sequence[Move], index: int, level: str, names: Names, reader: int | None = None
) -> str:
    seat = moves[index].seat
    sitting = Sitting(dealt, [seat])
    for move in moves[:index]:
        sitting.make(move)
    return _explain(rules.view(sitting.state, seat), sitting.memories[seat], level, names, reader)


def _explain(view: SeatView, memory: Memory, level_name: str, names: Names, reader: int | None) -> str:
    """In the order in which the bots weigh a call. Master remembers as much as Sharp."""
    lineup = LINEUPS[view.game]
    if (venue := tells.venue_of(level_name)) and not lineup.at_venue:
        return _explain(view, memory, level_at(venue), names, reader)
    master = lineup.master if level_name == "master" else None
    rival = lineup.rivals.get(level_name)
    level = bold.level(venue) if venue else rival.level if rival else lineup.levels["sharp" if master else level_name]
    evidence = gather(view, memory, level.recall)
    known = facts(evidence, "I held")

    def say(to_its_player: str, to_others: str) -> str:
        sentence = to_its_player if evidence.play.seat == reader else to_others
        return sentence % {**about(evidence.play, names), "hand": memory.played_from}

    if is_last_play(view):
        return say(
            _("You would have been out if that play had stood, so I had to call."),
            _("%(name)s would have been out if that play had stood, so I had to call."),
        )
    if evidence.is_proof:
        proved = say(_("So your %(claim)s had to be a lie."), _("So %(name)s's %(claim)s had to be a lie."))
        return sentences(known, proved)
    if venue:
        return say(_("I took you for someone who lies by habit."), _("I took %(name)s for someone who lies by habit."))
    if level.calls_at is None:
        return say(
            _("It was just a hunch. I had nothing to go on against your %(claim)s."),
            _("It was just a hunch. I had nothing to go on against %(name)s's %(claim)s."),
        )
    chance = lie_chance(view, memory, master.level if master else level)
    estimate = _("I put the chance of a lie at %(odds)s.") % {"odds": odds(chance)}
    if level.looks_ahead and lead_would_win(view):
        return sentences(estimate, _("Winning the call would have let me lead my last cards."))
    claimed = say(
        _("You claimed %(claim)s from a hand of %(hand)d."), _("%(name)s claimed %(claim)s from a hand of %(hand)d.")
    )
    if rival:
        # A habit only ever stops a rival from calling, or makes a hunch likelier, so this gives none away.
        return sentences(known, claimed, estimate, _("I took a chance on it.") if chance < FAIR_CALL else "")
    return sentences(known, claimed, estimate, _masters_stake(view, memory, chance) if master else "")


def _masters_stake(view: SeatView, memory: Memory, chance: float) -> str:
    if chance < FAIR_CALL and (ranks := wanted_ranks(view, memory)):
        said = _("I wanted the pile anyway: it seemed to hold %(ranks)s, which I would otherwise have had to bluff.")
        return said % {"ranks": ranks}
    return _("With my hand, that was worth the risk of picking up %(pile)s.") % {"pile": words.cards(view.pile_size)}
