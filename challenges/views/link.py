"""A challenge's link: making it, opening it, and playing its deal."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from bots import fingerprint
from challenges import picture, playing
from challenges.models import Entry
from challenges.views import access
from games.models import Table
from games.rules import Refused
from games.text import house_rules, words
from games.text.characters import CHARACTERS, LEVELS, as_offered
from games.text.names import in_sentence
from games.text.venues import BY_LEVEL
from games.views.access import admitted
from games.web import players, stale
from games.web.stale import MovedOn


@require_POST
def send(request: HttpRequest, table_id: str) -> HttpResponse:
    admitted(request, table_id)
    try:
        challenge = playing.send(get_object_or_404(Table, id=table_id), players.ensure_player(request))
    except Refused as refusal:
        raise MovedOn(words.refusal(refusal), reverse("table", args=[table_id])) from None
    return redirect(challenge.results_url)


@require_safe
def challenge(request: HttpRequest, key: str) -> HttpResponse:
    """A challenge holds every card, so the template is given only these facts."""
    found, own = access.find(request, key)
    if found and own and own.is_senders and own.is_open:
        return redirect(own.table)
    if not (found and found.is_open and found.senders):
        return access.gone(request, own)
    if own and own.has_finished:
        return redirect(found.results_url)
    cards, to_beat, visitor = found.cards, found.senders, players.known_player(request)
    bots = [(character, level) for character, level in found.seats if level]
    context = {
        "key": key,
        "face": to_beat.face,
        "name": in_sentence(to_beat.shown_name),
        "result": to_beat.result,
        "aided": to_beat.aided,
        "may_differ": to_beat.bots != (own.bots if own else fingerprint.CURRENT),
        "game": cards.game,
        "rules": house_rules.sentences(cards.game, cards.options, len(found.seats)),
        "venue": next((BY_LEVEL[level] for _character, level in bots if level in BY_LEVEL), None),
        "opponents": [(who, CHARACTERS.get(who, _("Bot")), LEVELS[as_offered(level)]) for who, level in bots],
        "is_begun": own is not None,
        "has_had_cards": visitor is not None and playing.first_game_with(found, visitor.id) is not None,
        "own_name": visitor.name if visitor and not own else "",
    }
    return render(request, "challenges/challenge.html", context)


def mend(request: HttpRequest, rest: str) -> HttpResponse:
    """For a link in capitals, or with the end of a sentence stuck to it."""
    key = re.match(r"\s*([0-9a-f]{24})", rest.lower())
    return redirect("challenge", key[1]) if key else access.gone(request)


@require_safe
@cache_control(public=True, max_age=3600)
def preview(request: HttpRequest, key: str) -> HttpResponse:
    to_beat = get_object_or_404(Entry.objects.scored(), challenge=key, challenge__withdrawn=False, is_senders=True)
    drawn = picture.draw(to_beat.portrait, to_beat.score, to_beat.aided)
    return HttpResponse(drawn, "image/jpeg", headers={"X-Robots-Tag": "noindex"})


@require_POST
def first_try(request: HttpRequest, key: str) -> HttpResponse:
    found, own = access.find(request, key)
    if request.POST.get("player") and stale.is_for_another(request):
        reason = _("No try has been used: this browser has signed in or out since that page was opened.")
        raise MovedOn(reason, reverse("challenge", args=[key]))
    if own is None:
        if not (found and found.is_open):
            return access.gone(request)
        try:
            own = playing.start_or_resume(found, players.opening_a_table(request))
        except Refused as refusal:
            raise MovedOn(words.refusal(refusal), "/") from None
    return redirect(own.table if own.is_open else own.challenge.results_url)


@require_POST
def practise(request: HttpRequest, key: str) -> HttpResponse:
    own = access.finished(request, key)
    return redirect(playing.practise(own.challenge, players.opening_a_table(request)))
