"""What sets the levels apart. The numbers are tuned together: after a change, measure all three levels in the arena."""

from msgspec import Struct
from msgspec.structs import replace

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
    slips: float = 0.0  # the share of turns in Palace and Cheathead on which it plays one card of any rank that will go
    pads: float = 0.0  # how often it slips a false card in with its true ones, in Up-Down and Cheathead
    looks_ahead: bool = False  # to what the next player can follow, which lie will be believed, and its way out


LEVELS = {
    "easy": Level(recall=0, calls_at=None, whim=0.15, spots_sure_lie=0.5, spots_last_play=0.75, careless=True),
    "normal": Level(recall=8, calls_at=0.60, caution=0.5, jitter=0.15, expects_padding=1.01),
    "sharp": Level(recall=STALEMATE_PLAYS, calls_at=0.85, jitter=0.08, expects_padding=0.38, knows_liars=True),
}

_EASY = Level(recall=0, whim=0.1, spots_sure_lie=0.5, spots_last_play=0.75, careless=True, slips=1.0)
_NORMAL = Level(recall=12, calls_at=0.75, jitter=0.15, expects_padding=0.1)
_SHARP = Level(recall=STALEMATE_PLAYS, calls_at=0.85, jitter=0.08, expects_padding=0.1, looks_ahead=True)

# In Up-Down, a Normal that calls more readily makes the game far longer. In Palace, luck hides a small gap in skill.
LEVELS_BY_GAME = {
    "cheat": LEVELS,
    "updown": {"easy": _EASY, "normal": _NORMAL, "sharp": replace(_SHARP, pads=0.15)},
    "palace": {"easy": _EASY, "normal": replace(_NORMAL, slips=0.6), "sharp": _SHARP},
    "cheathead": {
        "easy": _EASY,
        "normal": replace(_NORMAL, calls_at=0.55, slips=0.4),
        "sharp": replace(_SHARP, pads=0.7),
    },
}
