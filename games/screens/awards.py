"""The awards after a game with calls."""

from collections import Counter
from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.models.quiz import Quiz
from games.room.scene import Scene
from games.screens import faces
from games.screens.faces import Face
from games.table.history import Tally
from games.text import names, words

Award = tuple[str, Face, str, str]  # its title, a winner's face, all its winners' names, and why


def _calls_right(tally: Tally) -> str:
    calls = tally.right_calls + tally.wrong_calls
    said = ngettext(
        "Right in %(right)d of %(calls)d call that counted", "Right in %(right)d of %(calls)d calls that counted", calls
    )
    return said % {"right": tally.right_calls, "calls": calls}


def _times_caught(tally: Tally) -> str:
    said = ngettext("Caught in %(caught)d of %(lies)d lie", "Caught in %(caught)d of %(lies)d lies", tally.lies)
    return said % {"caught": tally.caught, "lies": tally.lies}


def _got_away(tally: Tally) -> str:
    lies = tally.lies - tally.caught
    # Translators: a number of lies.
    return ngettext("Got away with %(lies)d", "Got away with %(lies)d", lies) % {"lies": lies}


# Each award's title, what earns it, and how that is said.
AWARDS: list[tuple[str, Callable[[Tally], int], Callable[[Tally], str]]] = [
    (gettext_noop("Best liar"), lambda tally: tally.lies - tally.caught, _got_away),
    (
        gettext_noop("Sharpest caller"),
        lambda tally: tally.right_calls and 100 * tally.right_calls // (tally.right_calls + tally.wrong_calls + 1),
        _calls_right,
    ),
    (gettext_noop("Worst poker face"), lambda tally: tally.caught, _times_caught),
    (gettext_noop("Honest soul"), lambda tally: tally.truths > 0 and not tally.lies, lambda tally: _("Never lied")),
]


def of(now: Scene, quiz: Quiz) -> tuple[Award, ...]:
    assert now.table
    assert now.room
    seated = [faces.of_seat(seat) for seat in now.table.seats]
    tallies = [Tally(*tally) for tally in quiz.tallies]
    given = [(title, [seated[seat] for seat in seats], reason) for title, seats, reason in for_the_game(tallies)]
    right = Counter(member for asked in quiz.questions for member, lie in asked.votes.items() if lie == asked.lie)
    voters = [member for member in now.room.members if member.name and right[member.id]]
    if most := max((right[member.id] for member in voters), default=0):
        # Not "of" so many: nobody votes on their own claims, so winners can have had different numbers of votes.
        said = ngettext("Right in %(right)d vote", "Right in %(right)d votes", most)
        best = [faces.of_member(member) for member in voters if right[member.id] == most]
        given.append((_("Best lie detector"), best, said % {"right": most}))
    return tuple(
        (title, winners[0], words.listed([names.in_sentence(face.name) for face in winners]), reason)
        for title, winners, reason in given
    )


def for_the_game(tallies: Sequence[Tally]) -> list[tuple[str, list[int], str]]:
    """Each that anyone earned: its title, the seats that share it, and why."""
    given = []
    for title, score, reason in AWARDS:
        best = max(tallies, key=score)
        if score(best):
            winners = [
                seat
                for seat, tally in enumerate(tallies)
                if (score(tally), reason(tally)) == (score(best), reason(best))
            ]
            given.append((_(title), winners, reason(best)))
    return given
