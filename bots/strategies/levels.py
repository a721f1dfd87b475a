"""What sets the levels apart. The numbers are tuned together: after a change, measure all three levels in the arena."""

from msgspec import Struct
from msgspec.structs import replace

from games.rules.places import STALEMATE_PLAYS


class Level(Struct, frozen=True, kw_only=True):
    recall: int  # how many plays back it remembers where cards went
    calls_at: float | None = None  # the chance of a lie that it takes to call; None if it never weighs that up
    caution: float = 0.0  # how far that rises as its hand empties and it has more to lose
    jitter: float = 0.0  # how far that moves either way, so that it is not predictable
    whim: float = 0.0  # the share of plays that it calls for no reason
    spots_sure_lie: float = 1.0
    spots_last_play: float = 1.0
    expects_padding: float = 0.0  # the odds it gives that someone slips a false card into a play
    knows_liars: bool = False
    follows_claims: bool = False  # reckons that the cards claimed in a pile went to whoever took it
    careless: bool = False  # bluffs with any card, not the one it needs least, and lays any cards face up
    slips: float = 0.0  # the share of turns in Palace and Cheathead on which it plays one card of any rank that will go
    pads: float = 0.0  # how often it slips a false card in with its true ones, where it chooses its claim
    bluffs: float = 0.0  # the share of turns without the rank on which it bluffs, where it could pass
    daring: float = 0.0  # the share of those bluffs that it still makes when the pile has no room for one more
    looks_ahead: bool = False  # to what the next player can follow, which lie will be believed, and its way out
    forgets_face_up: float = 0.0  # how often it leaves behind face-up cards that could go with the last of its hand
    turn_worth: float = 0.0  # what saving a turn is worth, in ranks, when it chooses its face-up cards


# Starting points, which a game's bot file adjusts.
EASY = Level(recall=0, whim=0.1, spots_sure_lie=0.5, spots_last_play=0.75, careless=True, slips=1.0)
NORMAL = Level(recall=12, calls_at=0.75, jitter=0.15, expects_padding=0.02, knows_liars=True, forgets_face_up=0.6)
SHARP = replace(NORMAL, recall=STALEMATE_PLAYS, calls_at=0.85, jitter=0.08, looks_ahead=True, forgets_face_up=0.0)
