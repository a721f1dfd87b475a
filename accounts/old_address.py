"""Bringing a phone's games along when the router has given a home machine a new address.

A browser keeps its cookie under the old address, so the phone arrives as a stranger. The machine's own console shows a
link at which it can say who it was. Only those who are stranded are offered there, and only until they are back.
"""

import json
from collections import defaultdict
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import Count, Max, QuerySet
from django.urls import reverse
from django.utils import timezone

from games.models import Player
from games.web import addresses, players

LINK_SECONDS = 3 * 3600
LATELY = timedelta(days=30)  # or a guest who came once would be waited for ever after
CLAIMED = "claimed"  # in the session of a browser that has said who it was
SIGNER = signing.TimestampSigner(salt=__name__)


def stranded() -> QuerySet[Player]:
    """Those with no account whose every browser last came by an address that this machine no longer has."""
    came_by = defaultdict(set)
    sessions = Session.objects.filter(
        expire_date__gt=timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE) - LATELY
    )
    for kept in map(json.loads, sessions.values_list("session_data", flat=True)):
        came_by[kept.get(players.SESSION_KEY)].add(kept.get(players.CAME_BY, ""))
    working = {"", *addresses.own()}
    lost = Player.objects.filter(id__in=[player for player, used in came_by.items() if not used & working], user=None)
    return lost.annotate(games=Count("seats"), last_played=Max("seats__table__active_at")).order_by("-games")


def way_back() -> str:
    """The path to print, if anyone needs it."""
    return reverse("old_address", args=[SIGNER.sign("home")]) if addresses.own() and stranded().exists() else ""


def is_way_back(key: str) -> bool:
    try:
        return bool(SIGNER.unsign(key, max_age=LINK_SECONDS))
    except signing.BadSignature:
        return False
