"""What the review of a duel says about a rival's habit: a clue after a loss, and the habit itself after a win."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy
from msgspec import Struct

from bots.strategies.rivals.players import ADMIRES_FOR, BIG_PILE, ROYALTY, SMALL_PILE
from games import rules
from games.rules import Move, State
from games.rules.calling import is_lie
from games.rules.events import Called, Played
from games.text.words import number

PERSON, RIVAL = 0, 1
SEVERAL = 2

# How each rival's habit is told when it showed every time, and when it showed more often than not.
EVERY_TIME = {
    "duke": ngettext_lazy(
        "You claimed Jacks, Queens or Kings once, and Duke let it go.",
        "You claimed Jacks, Queens or Kings %(all)s times, and Duke let it go every time.",
        "total",
    ),
    "trixie": ngettext_lazy(
        "Trixie put two or more cards on a small pile once, and it was a lie.",
        "Trixie put two or more cards on a small pile %(all)s times, and it was a lie every time.",
        "total",
    ),
    "monty": ngettext_lazy(
        "You played on a big pile once, and Monty let it go.",
        "You played on a big pile %(all)s times, and Monty let it go every time.",
        "total",
    ),
    "goldie": ngettext_lazy(
        "You made %(all)s play soon after Goldie picked up the pile, and she let it go.",
        "You made %(all)s plays soon after Goldie picked up the pile, and she let every one go.",
        "total",
    ),
    "sal": ngettext_lazy(
        "You made %(all)s play after Sal had called you wrongly, and Sal let it go.",
        "You made %(all)s plays after Sal had called you wrongly, and Sal let every one go.",
        "total",
    ),
}
MOST_TIMES = {
    "duke": ngettext_lazy(
        "Duke let %(some)s of your %(all)s claim of Jacks, Queens or Kings go.",
        "Duke let %(some)s of your %(all)s claims of Jacks, Queens or Kings go.",
        "total",
    ),
    "trixie": ngettext_lazy(
        "On a small pile, Trixie lied in %(some)s of her %(all)s play of two or more cards.",
        "On a small pile, Trixie lied in %(some)s of her %(all)s plays of two or more cards.",
        "total",
    ),
    "monty": ngettext_lazy(
        "Monty let %(some)s of your %(all)s play on a big pile go.",
        "Monty let %(some)s of your %(all)s plays on a big pile go.",
        "total",
    ),
    "goldie": ngettext_lazy(
        "Soon after picking up the pile, Goldie let %(some)s of your %(all)s play go.",
        "Soon after picking up the pile, Goldie let %(some)s of your %(all)s plays go.",
        "total",
    ),
    "sal": ngettext_lazy(
        "After calling you wrongly, Sal let %(some)s of your %(all)s later play go.",
        "After calling you wrongly, Sal let %(some)s of your %(all)s later plays go.",
        "total",
    ),
}


class Turn(Struct):
    """One play of a duel, and how things stood before it."""

    play: Played
    lie: bool
    pile: int
    since_pickup: int | None  # the person's plays since the rival last picked up, if it has
    was_caught: bool  # the person, earlier in this game
    was_proved_true: bool
    called: bool = False


def habit(rival: str) -> str:
    said = {
        "duke": _(
            "Duke never doubts royalty, unless you are going out. "
            "When you claim Jacks, Queens or Kings, add the cards you want rid of."
        ),
        "trixie": _(
            "Trixie loves to slip an extra card onto a pile of %(small)s cards or fewer. "
            "When she puts two or more on a pile that small, call her, until you are well ahead."
        ),
        "monty": _(
            "Monty never calls on a pile of %(big)s cards or more, unless you are going out. "
            "Let it grow, then add the cards you want rid of."
        ),
        "goldie": _(
            "After picking up the pile, Goldie is too busy admiring her new cards to call your next %(plays)s plays, "
            "unless you are going out. That is the time to add the cards you want rid of."
        ),
        "sal": _(
            "Sal adapts to you: calling more once you are caught, trusting you once you are proved honest, "
            "and lying less once you catch a lie. So mix up your play."
        ),
    }[rival]
    return said % {"small": number(SMALL_PILE), "big": number(BIG_PILE), "plays": number(ADMIRES_FOR)}


def clue(rival: str, games: Sequence[tuple[State, Sequence[Move]]]) -> str:
    """From finished duels against this rival, with the person in seat 0."""
    turns = [turn for dealt, moves in games for turn in _turns(dealt, moves)]
    yours, theirs = ([turn for turn in turns if turn.play.seat == seat] for seat in (PERSON, RIVAL))
    return _evidence(rival, yours, theirs) or nudge(rival)


def nudge(rival: str) -> str:
    """For games that show nothing of the habit."""
    return {
        "duke": _("Watch which ranks Duke calls, and which he lets go."),
        "trixie": _("Watch how many cards Trixie puts down when the pile is small."),
        "monty": _("Let the pile grow, and watch what Monty does then."),
        "goldie": _("Catch Goldie in a lie, and watch what she does with your next few plays."),
        "sal": _("Watch how Sal changes after your cards are turned over."),
    }[rival]


def _turns(dealt: State, moves: Sequence[Move]) -> list[Turn]:
    state, turns = dealt, []
    pile, since_pickup, was_caught, was_proved_true = 0, None, False, False
    for move in moves:
        state, events = rules.apply(state, move)
        for event in events:
            if isinstance(event, Played):
                lie = is_lie(dealt.options, event.cards, event.claim)
                turns.append(Turn(event, lie, pile, since_pickup, was_caught, was_proved_true))
                pile += event.count
                if event.seat == PERSON and since_pickup is not None:
                    since_pickup += 1
            elif isinstance(event, Called):
                turns[-1].called, pile = True, 0
                since_pickup = 0 if event.taker == RIVAL else since_pickup
                was_caught |= event.seat == PERSON and event.lie
                was_proved_true |= event.seat == PERSON and not event.lie
    return turns


def _evidence(rival: str, yours: list[Turn], theirs: list[Turn]) -> str:
    match rival:
        case "duke":
            return _let_go(rival, [turn for turn in yours if turn.play.claim in ROYALTY])
        case "trixie":
            return _tally(rival, [turn.lie for turn in theirs if turn.pile <= SMALL_PILE and turn.play.count > 1])
        case "monty":
            return _let_go(rival, [turn for turn in yours if turn.pile >= BIG_PILE])
        case "goldie":
            return _let_go(rival, [turn for turn in yours if turn.since_pickup in range(ADMIRES_FOR)])
    return _sal(yours, theirs)


def _sal(yours: list[Turn], theirs: list[Turn]) -> str:
    doubted = [turn for turn in yours if turn.was_caught]
    calls = sum(turn.called for turn in doubted)
    if calls and calls / len(doubted) > sum(turn.called for turn in yours) / len(yours):
        return ngettext(
            "After catching you in a lie, Sal called %(some)s of your %(all)s later play.",
            "After catching you in a lie, Sal called %(some)s of your %(all)s later plays.",
            len(doubted),
        ) % {"some": number(calls), "all": number(len(doubted))}
    trusted = [turn for turn in yours if turn.was_proved_true]
    return _let_go("sal", trusted) or _never_caught([turn for turn in theirs if turn.lie])


def _never_caught(lies: list[Turn]) -> str:
    if len(lies) < SEVERAL or any(turn.called for turn in lies):
        return ""
    return ngettext(
        "You never caught Sal, who went on to tell %(all)s lie.",
        "You never caught Sal, who went on to tell %(all)s lies.",
        len(lies),
    ) % {"all": number(len(lies))}


def _let_go(rival: str, plays: list[Turn]) -> str:
    return _tally(rival, [not turn.called for turn in plays])


def _tally(rival: str, showed: list[bool]) -> str:
    """Empty unless the habit showed more often than not."""
    some, total = sum(showed), len(showed)
    if 2 * some <= total:
        return ""
    wording = EVERY_TIME if some == total else MOST_TIMES
    return wording[rival] % {"some": number(some), "all": number(total), "total": total}
