"""The ten venues, as players meet them. `bots.strategies.venues` has how the characters play at each."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec import Struct

from games.models.table import AT_A_VENUE


class Venue(Struct, frozen=True, eq=False):
    number: int
    name: StrOrPromise
    news: StrOrPromise  # what is new there
    cast: tuple[str, ...]
    colours: tuple[str, str, str]  # of the table, from its middle to its edge

    @property
    def level(self) -> str:
        return f"{AT_A_VENUE}{self.number}"


VENUES = (
    Venue(
        1,
        _("Kitchen Table"),
        _("Everyone here has a tell. Watch what they do when they lie."),
        ("duke", "trixie", "monty"),
        ("#1b724b", "#14603f", "#0a3825"),
    ),
    Venue(
        2,
        _("Treehouse"),
        _("Their tells have changed, and they may call a lie that they can prove."),
        ("trixie", "monty", "goldie"),
        ("#6d4c22", "#573b18", "#33220d"),
    ),
    Venue(
        3,
        _("Campfire"),
        _("They start to notice anyone who lies by habit."),
        ("duke", "goldie", "sal"),
        ("#84391a", "#4d2430", "#1d1730"),
    ),
    Venue(
        4,
        _("Night Train"),
        _("They remember the cards that were turned over in the last few plays."),
        ("monty", "sal", "trixie"),
        ("#2a437f", "#1f3263", "#101a38"),
    ),
    Venue(
        5,
        _("Funfair"),
        _("Three plays in ten come with a gesture that means nothing."),
        ("duke", "trixie", "goldie"),
        ("#8c2a63", "#70204f", "#40112d"),
    ),
    Venue(
        6,
        _("Riverboat"),
        _("Their tell now comes with only six lies in ten."),
        ("sal", "duke", "monty"),
        ("#12697a", "#0d5462", "#07313a"),
    ),
    Venue(
        7,
        _("Ski Lodge"),
        _("A tell sometimes comes with the truth, so count your own cards too."),
        ("goldie", "trixie", "sal"),
        ("#44607c", "#344b63", "#1c2a39"),
    ),
    Venue(
        8,
        _("Old Library"),
        _("Fewer than half their lies come with a tell, and they remember far more."),
        ("monty", "goldie", "duke"),
        ("#55582a", "#42451f", "#25270f"),
    ),
    Venue(
        9,
        _("Airship"),
        _("They fidget all the time, and call every lie of yours that they can prove."),
        ("trixie", "sal", "duke"),
        ("#5b419b", "#47327c", "#271a48"),
    ),
    Venue(
        10,
        _("Grand Ballroom"),
        _("No gesture means anything. Only counting and planning win."),
        ("duke", "goldie", "sal"),
        ("#851c2b", "#681421", "#380911"),
    ),
)
BY_LEVEL = {venue.level: venue for venue in VENUES}
