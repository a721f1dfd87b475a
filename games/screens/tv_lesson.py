"""The chosen game in four pictures, for the TV's lobby. Each sentence is true under any house rules."""

from django.utils.translation import gettext as _

from games import rules
from games.rules.traits import Traits
from games.screens.parts import Part, part

# Cards as the `spread` filter reads them, what is said over them, and the sentence.
Step = tuple[str, str, str]


def draw(game: str, has_tells: bool = False) -> Part:
    return part("tv_lesson", steps=_steps(rules.GAMES[game].TRAITS, has_tells))


def _steps(traits: Traits, has_tells: bool) -> tuple[Step, ...]:
    if not traits.has_calls:
        return (
            ("4C 6H 9S", "", _("Take turns to match or beat the top of the pile.")),
            ("?? ?? ?? ??", _("Pick up"), _("If nothing of yours goes, you pick up the pile.")),
            ("KD ?? ??", "", _("After your hand, play your face-up cards, then the face-down ones.")),
            ("", _("Out!"), _("The first with no cards left wins.")),
        )
    faces = _("Anyone can lie. Watch the bots’ faces: each has a tell.")
    return (
        _a_turn(traits),
        ("9C 4D", _("Two Kings"), faces if has_tells else _("Nobody sees your cards, so you can lie.")),
        ("9C 4D", _("Cheat!"), _("Think it’s a lie? Call Cheat! Whoever is wrong takes the pile.")),
        ("", _("Out!"), _("The first with no cards left wins.")),
    )


def _a_turn(traits: Traits) -> Step:
    if traits.rank_rotates:
        return "?? ??", _("Two Aces"), _("Take turns to play cards face down: Aces, then 2s, then 3s.")
    if traits.has_passing:
        return "?? ??", _("Two Kings"), _("The leader names a rank. Add cards face down as that rank, or pass.")
    if traits.has_magic:
        return "?? ??", _("Two Kings"), _("Play cards face down, and say that they match or beat the pile.")
    return "?? ??", _("Two Kings"), _("Play cards face down. Claim the last rank, or one above or below it.")
