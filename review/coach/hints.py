"""What the coach would do now, and why."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from bots import strategies
from bots.strategies import Memory
from bots.strategies.bluffs import true_plays
from bots.strategies.calls import DEADLOCK, answer, is_last_play
from bots.strategies.holding import stock_lasts
from bots.strategies.palace import LONG_GAME
from games.rules import Move, SeatView, magic
from games.rules.state import Play
from games.text import words
from review.coach.evidence import facts, gather, with_reasons
from review.coach.motives import motive, wanted_ranks
from review.coach.odds import FAIR_CALL, PLAIN_LIE, lie_chance
from review.coach.phrases import Names, about, false_cards, odds, played, sentences


class Hint(Struct, frozen=True):
    move: Move
    advice: str
    reason: str


def best_move(view: SeatView, memory: Memory) -> Move:
    level = "master" if view.traits.has_master else "sharp"
    move = strategies.choose(level, view, memory, strategies.decision_rng("hint", view.own_seat, view.step))
    if "call" not in view.prompt.kinds or is_last_play(view):
        return move
    # The coach's odds are better than the bot's, so it overrules an answer that it could not give a reason for.
    chance = lie_chance(view, memory)
    if move.kind == "call":
        return answer(view, chance >= FAIR_CALL or motive(view, memory, chance) is not None)
    return answer(view, chance >= PLAIN_LIE and view.plays <= DEADLOCK)


def hint(view: SeatView, memory: Memory, names: Names) -> Hint:
    move = best_move(view, memory)
    match move.kind:
        case "call":
            return Hint(move, _("Call Cheat!"), _why_call(view, memory, names))
        case "let_go":
            return Hint(move, _("Let it go."), _why_let_go(view, memory, names))
        case "play":
            why = _why_bluff(view, move) if false_cards(view, move) else _why_play(view, move)
            return Hint(move, _("Play %(play)s.") % {"play": played(view, move)}, why)
        case "pass":
            said = _("You have no %(ranks)s, and being caught in a bluff would cost you the pile of %(pile)s.")
            return Hint(move, _("Pass."), said % {"ranks": words.ranks(view.due), "pile": words.cards(view.pile_size)})
        case "choose":
            why = _("Face-up cards are played near the end, when strong cards and pairs help most.")
            return Hint(move, _("Lay %(cards)s face up.") % {"cards": words.card_names(move.cards)}, why)
        case "chance":
            why = _("Nothing of yours goes. The top card may, and if it does not, it costs only one card more.")
            return Hint(move, _("Chance the stock."), why)
        case "pick_up":
            return Hint(move, _("Pick up the pile."), _("None of the cards you can play from will go on it."))
        case _:
            flips = move.kind == "flip"
            if view.prompt.face_down == 1:
                advice = _("Flip your last face-down card.") if flips else _("Peek at your last face-down card.")
                return Hint(move, advice, _("It is the only card you have left."))
            advice = _("Flip any face-down card.") if flips else _("Peek at any face-down card.")
            return Hint(move, advice, _("Nobody has seen them, so one is as good as another."))


def _why_call(view: SeatView, memory: Memory, names: Names) -> str:
    evidence = gather(view, memory)
    known, claim = facts(evidence, "you hold"), about(evidence.play, names)
    if evidence.is_proof:
        return sentences(known, _("So %(name)s's %(claim)s must be a lie.") % claim)
    if is_last_play(view):
        return _("If this play stands, %(name)s is out.") % claim
    chance = lie_chance(view, memory)
    if chance >= FAIR_CALL:
        said = _("The chance of a lie is %(odds)s.") % {"odds": odds(chance)}
        return with_reasons(evidence, claim["name"], known, said)
    match motive(view, memory, chance):
        case "pile":
            said = _("Even if it is true, the pile should hold %(ranks)s, which you would otherwise have to bluff.")
        case "lead":
            said = _("The chance of a lie is %(odds)s, but winning the call lets you lead your last cards.")
        case "cheap":
            said = _("The chance of a lie is %(odds)s, but a wrong call costs you only %(pile)s.")
        case _:
            said = _("The chance of a lie is %(odds)s, but %(name)s has only %(left)s left and must be slowed down.")
    return said % {
        **claim,
        "odds": odds(chance),
        "ranks": wanted_ranks(view, memory),
        "pile": words.cards(view.pile_size),
        "left": words.cards(view.cards_left(evidence.play.seat)),
    }


def _why_let_go(view: SeatView, memory: Memory, names: Names) -> str:
    chance = lie_chance(view, memory)
    if chance == 1.0:
        said = _("%(name)s's %(claim)s must be a lie, but this game will not end unless some get past.")
    elif chance >= FAIR_CALL and view.plays > DEADLOCK:
        said = _("The chance of a lie is %(odds)s, but this game will not end unless some get past.")
    elif chance >= FAIR_CALL:
        said = _("The chance of a lie is %(odds)s, but a wrong call costs you %(pile)s.")
    else:
        said = _("The chance of a lie is %(odds)s, and a wrong call costs you %(pile)s.")
    return said % {**about(view.open_claim, names), "odds": odds(chance), "pile": words.cards(view.pile_size)}


def _why_bluff(view: SeatView, move: Move) -> str:
    assert move.claim
    false = false_cards(view, move)
    if len(false) < len(move.cards):
        return ngettext(
            "It is a gamble, but %(cards)s can hide behind the truth.",
            "It is a gamble, but %(cards)s can hide behind the truth.",
            len(false),
        ) % {"cards": words.card_names(false)}
    if true_plays(view):
        return _("You could tell the truth, but this bluff sheds a card and keeps your true ones.")
    if view.traits.has_passing:
        said = _("You have no %(ranks)s and could pass, but this bluff may shed a card.")
        return said % {"ranks": words.ranks(move.claim)}
    if view.traits.rank_rotates:
        lacking = {"ranks": words.ranks(move.claim)}
        wait = min(view.coming_ranks(move.seat).index(card[0]) for card in false)
        if wait > 1 and len(false) == 1:
            said = ngettext(
                "You have no %(ranks)s, and %(spare)s are not due from you for another %(count)d turn.",
                "You have no %(ranks)s, and %(spare)s are not due from you for another %(count)d turns.",
                wait,
            )
            return said % (lacking | {"spare": words.ranks(false[0][0]), "count": wait})
        return _("You have no %(ranks)s, so you have to bluff.") % lacking
    if "pick_up" in view.prompt.kinds:
        return _("Nothing in your hand will go, and being caught costs no more than picking up.")
    return _("Nothing in your hand will go, so you have to bluff.")


def _why_play(view: SeatView, move: Move) -> str:
    rank = move.claim or move.cards[0][0]
    if len(move.cards) == view.cards_left(view.own_seat) and not stock_lasts(view):
        return _("That is all you have left, so it puts you out.")
    if view.traits.has_calls and not view.traits.has_magic:
        return _("It is the truth, so anyone who calls takes the pile.")
    if any(card[0] != rank for card in move.cards):
        return _("A wild Joker is true to any claim.")
    if magic.makes_four(view.options, (*view.pile, Play(view.own_seat, move.cards, rank))):
        return _("That makes four of a kind, which burns the pile.")
    power = magic.powers(view.options).get(rank)
    if power == "skip" and view.options.skips_add_up and len(move.cards) > 1:
        said = _("%(ranks)s are magic: each skips one of the other players, while there are any left to skip.")
        return said % {"ranks": words.ranks(rank)}
    if power:
        return _("%(ranks)s are magic: %(effect)s.") % {"ranks": words.ranks(rank), "effect": words.POWERS[power][1]}
    # A wild Joker is true to every claim, and is a rank of its own here.
    going = {card[0] for cards in true_plays(view).values() for card in cards}
    if len(going) == 1:
        return _("It is the only rank you have that will go.")
    if len(move.cards) > 1:
        return _("It gets rid of %(cards)s in one turn.") % {"cards": words.cards(len(move.cards))}
    if rank == min(going, key=lambda other: magic.worth(view.options, other)):
        return _("It is your weakest card that will go, which saves the better ones.")
    if view.plays > LONG_GAME:
        return _("This game is going round in circles, so try something different.")
    return _("A higher card is harder for the next player to follow.")
