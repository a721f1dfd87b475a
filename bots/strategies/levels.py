"""What sets the levels apart. The numbers are tuned together: after a change, measure all three levels in the arena."""

from msgspec import Struct

from games.rules.places import STALEMATE_PLAYS


class Level(Struct, frozen=True, kw_only=True):
    recall: int  # how many plays back it remembers where cards went
    calls_at: float | None = None  # the chance of a lie that it takes to call; None if it never weighs that up
    caution: float = 0.0  # how far that rises as its hand empties and it has more to lose
    jitter: float = 0.0  # how far that moves either way, so that it cannot be read like a clock
    whim: float = 0.0  # the share of plays that it calls for no reason
    spots_sure_lie: float = 1.0
    spots_last_play: float = 1.0
    expects_padding: float = 0.0  # the odds it gives that someone slips a false card into a play
    knows_liars: bool = False
    careless: bool = False  # bluffs with any card, not the one it needs least, and lays any cards face up
    slips: float = 0.0  # the share of turns in Palace and Cheathead on which it plays any rank that will go
    looks_ahead: bool = False  # to what the next player can follow, and to which lie will be believed


LEVELS = {
    "easy": Level(recall=0, calls_at=None, whim=0.15, spots_sure_lie=0.5, spots_last_play=0.75, careless=True),
    "normal": Level(recall=8, calls_at=0.60, caution=0.5, jitter=0.15, expects_padding=1.01),
    "sharp": Level(recall=STALEMATE_PLAYS, calls_at=0.85, jitter=0.08, expects_padding=0.38, knows_liars=True),
}

# Three cards say little about a hand, so these call less than in Cheat.
_SMALL_HANDS = {
    "easy": Level(recall=0, whim=0.1, spots_sure_lie=0.5, spots_last_play=0.75, careless=True, slips=1.0),
    "normal": Level(recall=8, calls_at=0.65, jitter=0.15, expects_padding=0.15, slips=0.2),
    "sharp": Level(recall=STALEMATE_PLAYS, calls_at=0.85, jitter=0.08, expects_padding=0.05, looks_ahead=True),
}

LEVELS_BY_GAME = {"cheat": LEVELS, "updown": _SMALL_HANDS, "palace": _SMALL_HANDS, "cheathead": _SMALL_HANDS}
