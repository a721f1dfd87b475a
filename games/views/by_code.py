"""Finding a room from a typed code or a link, for phones and for the TV."""

import re

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.models import Code, Room
from games.room import codes, scene
from games.web import limits, players


def find(request: HttpRequest, typed: str, form_page: str) -> Room | HttpResponse:
    """The room, or the code form again with what went wrong."""

    def refuse(problem: str, status: int) -> HttpResponse:
        context = {"typed": typed[:100], "problem": problem, "letters": codes.LETTERS}
        return render(request, form_page, context, status=status)

    if (linked := _linked(f"{typed} {request.get_full_path()}")) is not None:
        cut_short = _("That link is cut short, or no longer works. Ask the host for the code.")
        return linked.first() or refuse(cut_short, 404)
    letters = codes.read(typed)
    if not re.fullmatch("[A-Z]{4}", letters):
        return refuse(_("A table code is four letters, with no numbers. It is on the host’s screen."), 404)
    room, guesser = codes.room_for(letters), ("code", limits.address(request))
    player = players.player_id(request.session)
    if room and player and any(member.player_id == player for member in room.everyone):
        return room
    # A right guess is refused too, or the limit would not stop guessing.
    if not limits.allows(limits.WRONG_CODES, *guesser):
        return refuse(_("Too many wrong codes have come from this network. Use the host’s link or QR code."), 429)
    if room is None or codes.is_asleep(room):
        limits.count(limits.WRONG_CODES, *guesser)
        if room is None and Code.objects.filter(letters=letters).exists():
            return refuse(_("That code has been replaced, or its table has closed. Ask the host for the new one."), 404)
        problem = _(
            "No open table has the code %(code)s. Check the letters with the host. "
            "After a day without play, a code works only once a player has opened the table on their phone."
        )
        return refuse(problem % {"code": letters}, 404)
    return room


def _linked(text: str) -> QuerySet[Room] | None:
    """A link cannot be guessed, so it needs no limit, and it never leads to a later room with the same letters."""
    if address := re.search(r"/table/([0-9a-f]{24})", text):
        now = scene.load(address[1])
        return Room.objects.filter(address=now.address) if now and now.invites else Room.objects.none()
    key = codes.read_key(text)
    return None if key is None else Room.objects.filter(invite_key=key)


def address_of(page: str, room: Room, typed: str) -> str:
    """Where the code form leads. Whoever pasted a link keeps its key."""
    by_letters = codes.read(typed) == room.code and codes.read_key(typed) is None
    link = codes.invite_path(room.code, room.invite_key).replace("/join/", f"/{page}/")
    return link.partition("?")[0] if by_letters else link
