"""What the review of a duel says about a rival's habit: a clue after a loss, and the habit itself after a win."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.rules import Move, State


def habit(rival: str) -> str:
    return {
        "duke": _("Duke never doubts royalty. Claim Jacks, Queens or Kings, and you can put down what you like."),
        "trixie": _("Trixie slips in an extra card when the pile is small. Call her when she puts two or more on it."),
        "monty": _("Monty never calls on a big pile. Wait for it to grow, then put down what you like."),
        "goldie": _("Goldie never bluffs with just one card. Let her single cards go, and doubt the rest."),
        "sal": _("Sal adapts to you, so mix up your play."),
    }[rival]


def clue(rival: str, games: Sequence[tuple[State, Sequence[Move]]]) -> str:
    return {
        "duke": _("Watch which ranks Duke calls."),
        "trixie": _("Watch the size of the pile when Trixie plays."),
        "monty": _("Watch the size of the pile when Monty calls."),
        "goldie": _("Watch how many cards Goldie puts down."),
        "sal": _("Watch what Sal does after you call."),
    }[rival]
