"""Learning by playing: tips in someone's first game of each kind, and the optional helper."""

from collections.abc import Iterator, Sequence

from games.rules import SeatView, calling, magic
from games.rules.cards import JOKER, of_rank
from games.rules.events import Called, Cleared
from games.screens import hand
from games.screens.middle import find
from games.screens.parts import EMPTY, Part, part
from games.text import words
from games.text.caching import gettext as _
from games.text.narration import Narrator

BEFORE_FACES = 5  # plays, which have tips of their own
BEFORE_PUB_RULES = 3
COMING_TURNS = 5
MOST_REMEMBERED = 10  # of one player's cards
MOST_LISTED = 30  # of everyone's

Tip = tuple[str, str]  # its key and its words


def tips(view: SeatView, names: Sequence[str]) -> Part:
    """Every tip that fits this moment. The page shows the first that it has not shown before."""
    fitting = tuple(_tips(view, names))
    return part("tips", tips=fitting, step=view.step) if fitting else EMPTY


def _tips(view: SeatView, names: Sequence[str]) -> Iterator[Tip]:
    yield from _pub_tips(view)
    kinds = tuple(kind for kind in view.prompt.kinds if kind != "chance")
    if "choose" in kinds:
        yield "choose", _("You play these after your hand is gone, so strong cards are best. We have picked some.")
    if "call" in kinds:
        yield from _calling_tips(view, names)
    elif "flip" in kinds:
        yield "blind", _("Only face-down cards are left. Tap one. It goes if it fits. If not, you take the pile.")
    elif "peek" in kinds and not words.nothing_goes(view.options, view.demand):
        yield "blind", _("Only face-down cards are left. Tap one to peek. If it does not fit, you can bluff with it.")
    elif kinds == ("pick_up",):
        yield "stuck", _("When nothing goes, the pile joins your hand and the next player starts afresh.")
    elif "play" in kinds:
        yield from _playing_tips(view)
    if (call := find(Called, view.latest)) and call.taker == view.seat:
        yield "taken", _("Cards that you have just picked up wear a blue dot.")
    if find(Cleared, view.latest):
        yield "cleared", _("Nobody gets a pile that everyone has passed on, so any lies in it are safe.")


def _pub_tips(view: SeatView) -> Iterator[Tip]:
    """Those about moving out of turn come beforehand, as there is no time to read when the moment comes."""
    if view.choosing or not view.prompt.kinds:
        return
    if "chance" in view.prompt.kinds and "play" not in view.prompt.kinds:
        yield "chance", _("You can tap the stock to chance its top card. If it goes, you pick nothing up.")
    if any(offer.first for offer in view.prompt.offers):
        yield "with_up", _("Your face-up cards of that rank can go with the last of your hand. We have picked them.")
    if view.options.jump_in and view.plays > BEFORE_PUB_RULES:
        yield "jump", _("Watch the pile between turns. If you can finish four of a kind, a button lets you jump in.")
    if view.options.add_drawn and view.stock and view.plays > BEFORE_PUB_RULES:
        yield "add", _("If you draw the rank that you just played, a button lets you add it. Be quick!")


def _calling_tips(view: SeatView, names: Sequence[str]) -> Iterator[Tip]:
    play = view.claim
    assert play
    if not view.cards_left(play.seat):
        return  # the warning of a last play takes a tip's place
    about = {"name": names[play.seat], "claim": words.claim(play.count, play.claim)}
    if calling.hand_proves_lie(view.options, view.hand, play) and not view.options.wild_jokers:
        proof = _("You hold %(held)s, so %(name)s cannot have %(claim)s: there are only %(number)s. Call Cheat!")
        held, in_all = len(of_rank(view.hand, play.claim)), calling.most_cards(view.options, play.claim)
        yield "count", proof % (about | {"held": words.claim(held, play.claim), "number": words.number(in_all)})
    yield "call", _("Cheat! turns that play over. A liar takes the pile, but if it was true, the caller does.")
    # A play that gives its player another turn waits for everyone.
    if view.options.calls == "shout" and view.turn not in (view.seat, play.seat):
        if view.traits.has_passing:
            yield "shout", _("Be quick: you can call only until the next player plays or passes.")
        else:
            yield "shout", _("Be quick: you can call only until the next player plays.")
    if play.gesture and view.plays > BEFORE_FACES:  # whichever gesture it is, so that no tell is given away
        yield "face", _("Watch %(name)s’s face on each play. One gesture may give their lies away.") % about


def _playing_tips(view: SeatView) -> Iterator[Tip]:
    prompt, power = view.prompt, magic.powers(view.options).get
    fits = any(calling.is_true(view.options, card, claim) for card in view.hand for claim in prompt.claims)
    most = {"most": words.number(prompt.most)}
    if "pass" in prompt.kinds:
        yield "pass", _("The rank stays the same all round. Play it, bluff, or Pass. You can play again after a pass.")
    if not view.hand:
        yield "face_up", _("Your hand is gone, so you play your face-up cards, for all to see.")
    elif not prompt.claimed and set(view.hand) <= set(prompt.cards):
        yield "beat", _("Tap one or more cards of one rank, then Play.")
    elif not prompt.claimed:
        yield "beat", _("Tap one or more cards of one rank, then Play. Dim cards cannot go on this pile.")
    elif len(prompt.claims) > 1 and view.traits.has_passing:
        yield "lead", _("Tap your cards, then a rank to claim. Everyone must claim that rank until the pile goes.")
    elif len(prompt.claims) > 1:
        yield "claim", _("Tap your cards, then a rank to claim. They go face down, so they need not match.")
    elif prompt.most < calling.MOST_CARDS:
        yield "play", _("Tap the cards to put down, then Play. They go face down, so they need not match.")
    elif view.demand.kind == "exactly" and of_rank(view.hand, view.due):
        starred = _("Tap one to %(most)s cards, then Play. They go face down. A star marks the rank that is due.")
        yield "play", starred % most
    else:
        yield "play", _("Tap one to %(most)s cards, then Play. They go face down, so they need not match.") % most
    if prompt.claimed and view.hand and not fits and "pass" not in prompt.kinds:
        yield "bluff", _("You hold nothing that fits, so bluff. One card is the easiest to believe.")
    if prompt.claimed and words.wild_held(view):
        yield "wild", _("A Joker is wild: it is true to any claim.")
    if any(power(card[0]) for card in view.hand) and not view.demand.no_magic and not hand.is_in_columns(view.hand):
        if view.options.in_order or view.options.low_stops_burn:
            yield "magic", _("Cards with a label are magic. Menu says what each does.")
        else:
            yield "magic", _("Cards with a label are magic, and go on almost anything. Menu says what each does.")


def helper(view: SeatView, narrator: Narrator) -> Part:
    known = {seat: cards for seat, cards in enumerate(view.picked_up) if cards and seat not in (view.seat, *view.out)}
    each = min(MOST_REMEMBERED, MOST_LISTED // max(1, len(known)))
    seen = tuple(
        (narrator.who(seat), " ".join(words.index(card[0]) for card in cards[-each:])) for seat, cards in known.items()
    )
    wild = words.wild_held(view)
    return part("helper", coming=_coming(view), wild=words.claim(wild, JOKER) if wild else "", seen=seen)


def _coming(view: SeatView) -> tuple[tuple[str, int], ...]:
    """Where the ranks come in a fixed order: your next few, and how many of each you hold."""
    if not view.traits.rank_rotates or view.seat is None or view.seat in view.out:
        return ()
    ranks = view.coming_ranks(view.seat)[:COMING_TURNS]
    return tuple((rank, len(of_rank(view.hand, rank))) for rank in ranks)
