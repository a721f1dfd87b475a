"""Finding a table from a typed code, for phones and for the TV."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import codes, players, rematch, throttle
from games.models import Table

WRONG = "No open table has the code {}. Check the letters with the host. Codes stop working after a day without play."
TOO_MANY = "Too many wrong codes have come from this network. Wait five minutes, then try again."


def find(request: HttpRequest, typed: str, form_page: str) -> Table | HttpResponse:
    """The table, or the code form again with what went wrong."""

    def refuse(problem: str, status: int) -> HttpResponse:
        context = {"typed": typed[:100], "problem": problem, "letters": codes.LETTERS}
        return render(request, form_page, context, status=status)

    if address := re.search(r"/table/([0-9a-f]{24})", typed):
        pasted = Table.objects.filter(id=address[1], family=True).first()
        letters = rematch.latest(pasted).code if pasted else ""
    else:
        letters = codes.read(typed)
    if not re.fullmatch("[A-Z]{4}", letters):
        return refuse("A table code is four letters, with no numbers. It is on the host’s screen.", 404)
    table, guesser = codes.table_for(letters), ("code", throttle.address(request))
    if table and table.seat_of(players.player_id(request.session)):
        return table
    # A right guess is refused too, or the limit would not stop guessing.
    if not throttle.allows(throttle.WRONG_CODES, *guesser):
        return refuse(TOO_MANY, 429)
    if table is None:
        throttle.count(throttle.WRONG_CODES, *guesser)
        return refuse(WRONG.format(letters), 404)
    return table
