"""What a player has seen of each character's gestures: all of a finished game, and what was turned over in another."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from bots.strategies.venues import tells
from games.models import Seat, Table
from games.table import history
from games.table.history import Story
from games.text import gestures
from games.text.characters import CHARACTERS
from games.text.venues import BY_LEVEL, Venue
from venues.models import Note

MOST_READ = 5  # games with no stored notes, which are read while the page waits


@dataclass
class Line:
    character: str
    gesture: str
    times: int = 0
    lies: int = 0

    @property
    def words(self) -> str:
        name = CHARACTERS[self.character]
        return gestures.sentence(self.gesture, name) or _("%(name)s keeps still.") % {"name": name}


def notes_on(story: Story, seat: Seat) -> Iterator[Note]:
    table = story.table
    times: Counter[tuple[int, str]] = Counter()
    lies: Counter[tuple[int, str]] = Counter()
    for turn in story.turns:
        if (claim := turn.claim) and (table.is_open_book or turn.call):
            times[claim.seat, claim.gesture] += 1
            lies[claim.seat, claim.gesture] += bool(history.false_cards(table.options, claim))
    for (number, gesture), count in times.items():
        if (bot := table.seated[number]).character and bot.level in BY_LEVEL:
            about = {"level": bot.level, "character": bot.character, "gesture": gesture}
            yield Note(seat=seat, times=count, lies=lies[number, gesture], **about)


def stored(player: UUID | None) -> QuerySet[Note]:
    return Note.objects.filter(seat__player__in=[player])


def at(player: UUID | None, venue: Venue) -> dict[str, list[Line]]:
    """By character, with the venue's own three first. The order of the gestures gives nothing away."""
    notes = list(stored(player).filter(level=venue.level, seat__table__unread=False))
    unnoted = Seat.objects.filter(
        Q(table__unread=True) | ~Q(table__phase=Table.Phase.OVER),
        player__in=[player],
        table__practice=False,
        table__seats__level=venue.level,
    )
    for seat in unnoted.distinct().select_related("table").order_by("-id")[:MOST_READ]:
        notes += (note for note in notes_on(Story(seat.table), seat) if note.level == venue.level)
    lines: dict[tuple[str, str], Line] = {}
    for note in notes:
        line = lines.setdefault((note.character, note.gesture), Line(note.character, note.gesture))
        line.times, line.lies = line.times + note.times, line.lies + note.lies
    pages: dict[str, list[Line]] = defaultdict(list, {character: [] for character in venue.cast})
    for line in sorted(lines.values(), key=lambda line: (not line.gesture, line.gesture)):
        pages[line.character].append(line)
    return dict(pages)


def clue(player: UUID | None, venue: Venue) -> Line | None:
    """The tell that has come with the most lies in their own games. The last venue has none."""
    lines = (line for page in at(player, venue).values() for line in page)
    return max(
        (line for line in lines if tells.is_tell(venue.number, line.gesture)), key=lambda line: line.lies, default=None
    )
