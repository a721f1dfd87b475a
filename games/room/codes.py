"""The four letters that lead to a room."""

import re
import secrets
import unicodedata
from datetime import timedelta
from functools import cache
from itertools import permutations
from urllib.parse import unquote

from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Code, Room
from games.rules import Refused

IDLE = timedelta(days=1)

# No vowels, so no words. F, N and V are left out too: aloud they pass for S, M and B.
LETTERS = "BCDGHJKLMPQRSTWXZ"

# Runs that still suggest something, matched with up to one letter between their own.
SUGGESTIVE = (
    "BJ CK CM CQ DK DQ JZ KM KX SX "
    "BCH BDS BLS BST BTC BTH CLT CRP DCH DLD DMB DTH HLR HMP HTL KLT KRP LSD MLS MTH PDR PHC PHK PHQ PMS PRC PRK PRQ "
    "PST PSZ RPD RPS RTD SHG SHT SLG SLT SLZ SMT SPC SPK SPM SPZ STD THC TRD TSR TWT WHR WKR "
    # In Spanish, French, German and Portuguese.
    "HJ KZ PD TG BCT BTR CBR CHG CRL CTM GLP HDP JDR KRL MRD PTM PTS RSC SCH SLP TMR WCH WXR"
)


@cache
def supply() -> tuple[str, ...]:
    """No letter comes twice, which is easier to say and to hear."""
    suggestive = re.compile("|".join(".?".join(run) for run in SUGGESTIVE.split()))
    return tuple(code for code in map("".join, permutations(LETTERS, 4)) if not suggestive.search(code))


def read(typed: str) -> str:
    """The letters in what someone typed or pasted."""
    text = unicodedata.normalize("NFKC", unquote(typed))
    link = re.search(r"/(?:join|tv)/(?:\?code=)?([a-z]{4})\b", text, re.IGNORECASE)
    return re.sub(r"[\W_]", "", link[1] if link else text).upper()


def invite_path(letters: str, key: str) -> str:
    """The key alone finds the room, so this works even if the letters have gone to another."""
    return f"/join/{letters or 'link'}/?key={key}"


def read_key(link: str) -> str | None:
    """The key in an invite link, less any punctuation stuck to it."""
    found = re.search(r"[?&]key=([0-9a-z]*)", link.lower())
    return found[1] if found else None


def is_asleep(room: Room) -> bool:
    """The letters then work only for its own members, so that a guess seldom finds a room."""
    return room.active_at < timezone.now() - IDLE and not any(member.here_until for member in room.everyone)


def room_for(letters: str) -> Room | None:
    code = Code.objects.filter(letters=letters).select_related("room").first()
    return code.room if code else None


def issue(room: Room) -> None:
    Code.objects.filter(room=room).update(room=None, issued_at=timezone.now())
    room.code = _never_used(room) or _longest_idle(room)


def _never_used(room: Room) -> str | None:
    def take(letters: str) -> bool:
        return Code.objects.get_or_create(letters=letters, defaults={"room": room})[1]

    for _try in range(20):
        if take(letters := secrets.choice(supply())):
            return letters
    if Code.objects.count() >= len(supply()):
        return None
    unused = set(supply()) - set(Code.objects.values_list("letters", flat=True))
    return next(filter(take, unused), None)


def _longest_idle(room: Room) -> str:
    idle = Code.objects.annotate(used_at=Coalesce("room__active_at", "issued_at"))
    for code in idle.filter(used_at__lt=timezone.now() - IDLE).order_by("used_at")[:20]:
        # Unless another room took it first.
        if Code.objects.filter(pk=code.pk, issued_at=code.issued_at).update(room=room, issued_at=timezone.now()):
            Room.objects.filter(id=code.room_id or "").update(code="")
            return code.letters
    raise Refused(_("Every table code is in use just now. Please try again later."))
