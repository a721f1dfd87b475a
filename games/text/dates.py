"""Dates, as each language writes them."""

import re
from datetime import date

from django.utils import dateformat
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

# Marking these puts them in our catalogues, which come before Django's. Its Portuguese gives them capitals.
NAMES = (
    (_("January"), _("February"), _("March"), _("April"), _("May"), _("June")),
    (_("July"), _("August"), _("September"), _("October"), _("November"), _("December")),
    (_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday"), _("Friday"), _("Saturday"), _("Sunday")),
    (_("Mon"), _("Tue"), _("Wed"), _("Thu"), _("Fri"), _("Sat"), _("Sun")),
)


def written(day: date, pattern: str | Promise) -> str:
    """Like Django's `date` filter, which cannot write the French 1er or the Portuguese 1º."""
    if day.day == 1:
        # A backslash stops a letter from standing for a part of the date.
        first = re.sub("([A-Za-z])", r"\\\1", pgettext("the first of a month", "1"))
        pattern = re.sub(r"(?<!\\)j", lambda found: first, str(pattern))
    return dateformat.format(day, str(pattern))
