"""What the coach makes of one decision: was it sound on what the player knew, and how did it turn out?"""

from msgspec import Struct

from bots.strategies.bluff import is_believable
from bots.strategies.bluffs import true_plays
from bots.strategies.calls import is_last_play
from games.rules import Move, SeatView, magic
from games.rules.cards import JOKER, RANKS, of_rank, without
from games.rules.events import Called
from games.rules.marking import gettext_noop
from games.text import words
from games.text.caching import gettext as _
from review.coach.evidence import Evidence, facts, with_reasons
from review.coach.motives import Motive
from review.coach.odds import FAIR_CALL, PLAIN_LIE
from review.coach.phrases import Names, about, false_cards, odds, played, sentences

GOING_OUT = 15  # how many cards a player's going out is reckoned to be worth
BAD_LUCK = gettext_noop("Bad luck")


class Verdict(Struct, frozen=True):
    heading: str  # in English, as the coach counts how often it has said each
    good: bool  # the decision, whatever came of it
    words: str
    weight: float  # how much it mattered, roughly in cards


class Answer(Struct, frozen=True):
    """What a player knew when they answered a claim, and the call, by anyone, that followed."""

    view: SeatView
    evidence: Evidence
    chance: float
    call: Called | None


def of_call(answer: Answer, names: Names, motive: Motive | None, wanted_ranks: str) -> Verdict:
    view, call, chance = answer.view, answer.call, answer.chance
    assert call
    counted = call.caller == view.seat
    told = about(answer.evidence.play, names)
    told |= {"caller": names[call.caller], "pile": words.cards(view.pile_size), "ranks": wanted_ranks}
    known = _known(answer, names)
    if is_last_play(view) and chance < 1:
        known = _("%(name)s was about to go out with %(claim)s, so you had to call.") % told
    elif motive:
        known = sentences(known, _motive(motive) % told)
    said = sentences(known, _outcome(call.lie, counted) % told)
    sound = chance >= FAIR_CALL or is_last_play(view) or motive is not None
    # When a nearer caller counts instead, the same pile changes hands whatever this seat said.
    weight = view.pile_size * (1 if counted else 0.3)
    if call.lie and sound:
        return Verdict(gettext_noop("Good call"), True, said, weight + 2 * chance)
    if call.lie:
        return Verdict(
            gettext_noop("Lucky call"), False, sentences(said, _("The odds were against you, though.")), weight
        )
    if motive == "pile" and not is_last_play(view):
        return Verdict(gettext_noop("A pile worth having"), True, said, weight / 2)
    if is_last_play(view):
        return Verdict(BAD_LUCK, True, said, weight)
    if sound:
        return Verdict(BAD_LUCK, True, sentences(said, _("It was still worth a try.")), weight)
    return Verdict(gettext_noop("Bad call"), False, said, weight * (1.5 - chance) + 1)


def _motive(motive: Motive) -> str:
    return {
        "pile": _("But the pile seemed to hold %(ranks)s, which you would otherwise have had to bluff."),
        "lead": _("But winning the call would let you lead your last cards."),
        "cheap": _("But only %(pile)s could be lost."),
        "leader": _("But %(name)s was close to going out."),
    }[motive]


def _outcome(lie: bool, counted: bool) -> str:
    if lie and counted:
        return _("You caught it, and %(name)s picked up %(pile)s.")
    if lie:
        return _("You were right, though it was %(caller)s's call that counted, and %(name)s picked up %(pile)s.")
    if counted:
        return _("It was true, and you picked up %(pile)s.")
    return _("It was true, and %(caller)s, whose call counted, picked up %(pile)s.")


def of_letting_go(answer: Answer, names: Names, coach_agrees: bool) -> Verdict:
    view, call, chance = answer.view, answer.call, answer.chance
    told = about(answer.evidence.play, names) | {"pile": words.cards(view.pile_size)}
    told |= {"caller": names[call.caller]} if call else {}

    def verdict(heading: str, good: bool, wording: str, weight: float) -> Verdict:
        return Verdict(heading, good, sentences(_known(answer, names), wording % told), weight)

    if call and not call.lie and not is_last_play(view):
        said = _("You let it go. %(caller)s called, was wrong, and picked up %(pile)s.")
        sound = coach_agrees or chance < PLAIN_LIE
        return verdict(
            gettext_noop("Wise to wait") if sound else gettext_noop("A lucky escape"), sound, said, _half(view)
        )
    if coach_agrees or (chance < PLAIN_LIE and not is_last_play(view)):
        if chance < 1:
            said = _("A wrong call would have cost you %(pile)s.")
        else:
            said = _("But so long a game ends only if some get past.")
        return verdict(gettext_noop("Fair to let it go"), True, said, 0.1 * (1 - chance))
    if call:
        return verdict(gettext_noop("A call missed"), False, _("You left it to %(caller)s to call."), 0.5)
    if is_last_play(view):
        said = _("It was %(name)s's last play, and only a call could have stopped it.")
        return verdict(gettext_noop("A last play got past"), False, said, GOING_OUT * (0.5 + chance))
    if chance == 1:
        said = _("A call would have handed %(name)s %(pile)s.")
        return verdict(gettext_noop("A sure lie got past"), False, said, view.pile_size + 2)
    return verdict(gettext_noop("Worth a call"), False, _("The pile held %(pile)s."), _half(view))


def _half(view: SeatView) -> float:
    """The weight of a pile that was only at stake."""
    return view.pile_size / 2


def _known(answer: Answer, names: Names) -> str:
    evidence = answer.evidence
    known, told = facts(evidence, "you held"), about(evidence.play, names) | {"odds": odds(answer.chance)}
    if evidence.is_proof:
        return sentences(known, _("So %(name)s's %(claim)s had to be a lie.") % told)
    chance = _("%(name)s claimed %(claim)s, and from what you could see, the chance of a lie was %(odds)s.") % told
    return with_reasons(evidence, told["name"], known, chance) if answer.chance >= FAIR_CALL else chance


def of_play(view: SeatView, move: Move, call: Called | None, names: Names, coach_agrees: bool) -> Verdict:
    if not false_cards(view, move):
        return _of_truth(view, move, call, names, coach_agrees)
    truths, bluff = true_plays(view), _the_bluff(view, move)
    if not call and not coach_agrees and any(len(cards) >= len(move.cards) for cards in truths.values()):
        said = sentences(bluff, _("Nobody called, but the truth would have shed as many cards at no risk."))
        return Verdict(gettext_noop("A lucky bluff"), False, said, _half(view))
    if not call:
        heading = gettext_noop("A bold bluff") if truths or len(move.cards) > 1 else gettext_noop("A good bluff")
        return Verdict(heading, True, sentences(bluff, _("Nobody called.")), len(move.cards) + _half(view))
    caught = {"caller": names[call.caller], "pile": words.cards(call.pile_size)}
    said = sentences(bluff, _("%(caller)s called, and you picked up %(pile)s.") % caught)
    if view.traits.has_passing and not (coach_agrees or truths or is_believable(view, 1)):
        claimed = _("With %(pile)s already claimed as %(ranks)s, any more were hard to believe.")
        claimed %= {"pile": words.cards(view.pile_size), "ranks": words.ranks(view.due)}
        return Verdict(gettext_noop("A needless bluff"), False, sentences(said, claimed), call.pile_size + 2)
    if coach_agrees or (not truths and len(move.cards) == 1):
        return Verdict(BAD_LUCK, True, sentences(said, _("It was a fair try.")), call.pile_size * 0.6)
    if truths:
        return Verdict(gettext_noop("A needless bluff"), False, said, call.pile_size + 2)
    return Verdict(
        gettext_noop("Too big a bluff"), False, sentences(said, _("One card is easier to believe.")), call.pile_size + 1
    )


def _the_bluff(view: SeatView, move: Move) -> str:
    told = {"play": played(view, move), "ranks": words.ranks(view.due) if view.due else ""}
    if truths := true_plays(view):
        rank = max(truths, key=lambda rank: (len(truths[rank]), rank == move.claim))
        told["claim"] = words.claim(len(truths[rank]), rank)
        return _("You could have claimed %(claim)s truthfully, but you played %(play)s.") % told
    if view.traits.has_passing:
        return _("You had no %(ranks)s and could have passed, but you played %(play)s.") % told
    if view.traits.rank_rotates:
        return _("You had no %(ranks)s, so you played %(play)s.") % told
    return _("You had nothing that would go, so you played %(play)s.") % told


def _of_truth(view: SeatView, move: Move, call: Called | None, names: Names, coach_agrees: bool) -> Verdict:
    assert move.claim
    told = {"play": played(view, move)}
    if call:
        told |= {"caller": names[call.caller], "pile": words.cards(call.pile_size)}
        said = _("You played %(play)s, just as you claimed. %(caller)s doubted you and picked up %(pile)s.")
        return Verdict(gettext_noop("The truth paid off"), True, said % told, call.pile_size * 0.6)
    # A wild Joker is worth keeping.
    kept = min(len(of_rank(without(view.hand, move.cards), move.claim)), view.prompt.most - len(move.cards))
    if kept and view.traits.rank_rotates and not coach_agrees:
        said = _("You played %(play)s and kept %(claim)s that could have gone down safely too.")
        return Verdict(
            gettext_noop("Cards left behind"), False, said % (told | {"claim": words.claim(kept, move.claim)}), 2 * kept
        )
    said = _("You played %(play)s, which shed %(cards)s at no risk.")
    return Verdict(gettext_noop("An honest play"), True, said % (told | {"cards": words.cards(len(move.cards))}), 0.2)


def of_pass(view: SeatView) -> Verdict:
    if held := len(of_rank(view.hand, view.due)):
        said = _("You passed, though you held %(cards)s that could have gone down safely.")
        return Verdict(gettext_noop("A turn wasted"), False, said % {"cards": words.claim(held, view.due)}, 2 * held)
    said = _("You had no %(ranks)s, so you passed and risked nothing.") % {"ranks": words.ranks(view.due)}
    return Verdict(gettext_noop("A safe pass"), True, said, 0.1)


def of_pick_up(view: SeatView) -> Verdict:
    told = {"pile": words.cards(view.pile_size)}
    if not any(magic.meets(view.options, view.demand, rank) for rank in RANKS + JOKER):
        said = _("You picked up %(pile)s, as no rank could go on the pile.")
        return Verdict(gettext_noop("Nothing else to do"), True, said % told, 0.1)
    if truths := true_plays(view):
        told["card"] = words.card_name(next(iter(truths.values()))[0])
        said = _("You picked up %(pile)s, though your %(card)s would have gone on the pile.")
        return Verdict(gettext_noop("A needless pick-up"), False, said % told, view.pile_size)
    if view.hand or view.prompt.face_down:
        said = _(
            "You picked up %(pile)s without trying a card. Being caught in a bluff would have cost about the same."
        )
        return Verdict(gettext_noop("A free bluff missed"), False, said % told, _half(view))
    said = _("You picked up %(pile)s, as none of your face-up cards would go.")
    return Verdict(gettext_noop("Nothing else to do"), True, said % told, 0.1)
