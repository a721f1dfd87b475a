"""What people see of each other's games, once they have finished their own."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from challenges import comparison, playing, results
from challenges.models import Challenge, Entry
from challenges.views import access
from circles import membership
from games.rules import Refused
from games.text import house_rules, names, words
from games.views import portrait_picker
from games.views.access import origin
from games.web import addresses, players
from games.web.stale import MovedOn
from review.page import WayBack, as_a_guest


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    _challenge, own = access.find(request, key)
    return _draw(request, own) if own and own.has_finished else redirect("challenge", key)


def _draw(request: HttpRequest, own: Entry, problem: str = "") -> HttpResponse:
    challenge, other = own.challenge, _other(own, request.GET.get("with", ""))
    context: dict[str, object] = {
        "key": challenge.key,
        "game": challenge.cards.game,
        "own": own,
        "other": other,
        "results": results.of(challenge, own, request.GET.get("page")),
        "is_withdrawn": challenge.withdrawn,
        "problem": problem,
        "name": request.POST.get("name", own.name),
        "portraits": portrait_picker.choices(None, own.portrait),
    }
    if own.is_senders:
        challenge.entries.scored().filter(told=False).update(told=True)
        context |= _sharing(request, own)
    return render(request, "challenges/results.html", context | (_side_by_side(own, other) if other else {}))


def _other(own: Entry, asked_for: str) -> Entry | None:
    """The one asked for. Otherwise the sender, or for the sender the latest answer."""
    others = own.challenge.entries.scored().with_names().exclude(id=own.id)
    asked = others.filter(id=asked_for).first() if re.fullmatch("[0-9]{1,9}", asked_for) else None
    return asked or others.filter(is_senders=True).first() or others.order_by("id").last()


def _side_by_side(own: Entry, other: Entry) -> dict[str, object]:
    seat, name = own.challenge.seat, other.face.name
    apart = names.apart_from(name, (one.name for one in other.table.seated if one.level))
    yours, theirs = comparison.Game(own.table, seat, ""), comparison.Game(other.table, seat, apart)
    wins, losses, ties = results.running_score(own.player_id, other.player_id)
    return {
        "verdict": results.verdict(own, other),
        "waiting": results.sent_back(own.player_id).filter(player=other.player_id).last(),
        "parting": comparison.first_parting(yours, theirs),
        "running": {"wins": wins, "losses": losses, "ties": ties} if wins + losses + ties > 1 else None,
    }


def _sharing(request: HttpRequest, own: Entry) -> dict[str, object]:
    challenge = own.challenge
    link, posted = origin(request) + challenge.get_absolute_url(), set(challenge.circles.all())
    line = _("My score at %(game)s: %(result)s. Can you beat it with the same cards?")
    return {
        "link": link,
        "reach": addresses.reach(origin(request)),
        "line": f"{line % {'game': house_rules.game_name(challenge.cards.game), 'result': own.result}} {link}",
        "was_sent_back": challenge.sent_to_id and own in results.sent_back(challenge.sent_to_id),
        "circles": [(one.circle, one.circle in posted) for one in membership.of(own.player_id)],
    }


@require_safe
def after_a_game(request: HttpRequest, key: str, table_id: str) -> HttpResponse:
    """The part of a table's result that is about its challenge."""
    own = access.finished(request, key)
    to_beat = None if own.is_senders else own.challenge.senders
    context: dict[str, object] = {"own": own, "is_practice": own.table_id != table_id, "other": to_beat}
    # One game can be the try at several links to the same cards.
    context["others"] = Entry.objects.filter(table=own.table_id, is_senders=False).exclude(id=own.id)
    return render(request, "challenges/after.html", context | {"verdict": to_beat and results.verdict(own, to_beat)})


@require_safe
def replay(request: HttpRequest, key: str, entry_id: str) -> HttpResponse:
    challenge = access.finished(request, key).challenge
    other = get_object_or_404(challenge.entries.scored().with_names(), id=entry_id)
    if not other.table.is_open_book:
        raise MovedOn(_("That game was not finished, so it has no replay."), challenge.results_url)
    way_back = WayBack(f"{challenge.results_url}?with={other.id}", _("Back to the results"))
    return as_a_guest(request, other.table, other.face, way_back)


@require_POST
def send_back(request: HttpRequest, key: str) -> HttpResponse:
    own, asked_for = access.finished(request, key), request.POST.get("with", "")
    other = _other(own, asked_for)
    if other is None or str(other.id) != asked_for:
        raise MovedOn(_("That has changed since this page was drawn, so nothing was done."), own.challenge.results_url)
    entry = playing.send_back(other, players.opening_a_table(request))
    return redirect(entry.table if entry.is_open else entry.challenge.results_url)


@require_POST
def change(request: HttpRequest, key: str) -> HttpResponse:
    own = access.finished(request, key)
    action, _colon, detail = request.POST.get("do", "name").partition(":")
    try:
        if action == "name":
            _sign(request, own)
        else:
            _manage(own, action, detail)
    except Refused as refusal:
        return _draw(request, own, words.refusal(refusal))
    return redirect(own.challenge.results_url)


def _sign(request: HttpRequest, own: Entry) -> None:
    typed = request.POST.get("name", "")
    own.name = "" if names.is_blank(typed) else names.clean(typed)
    player = players.ensure_player(request, own.name)
    portrait_picker.remember(request, player)
    own.portrait = player.portrait or own.portrait
    own.save(update_fields=["name", "portrait"])


def _manage(own: Entry, action: str, detail: str) -> None:
    challenge = own.challenge
    circles = {one.circle_id: one.circle for one in membership.of(own.player_id)}
    if not own.is_senders:
        raise Refused(_("Only the person who sent this challenge can do that."))
    if action == "withdraw":
        Challenge.objects.filter(key=challenge.key).update(withdrawn=True)
    elif action in ("hide", "show") and re.fullmatch("[0-9]{1,9}", detail):
        challenge.entries.filter(id=detail).update(hidden=action == "hide")
    elif action == "post" and detail in circles and not challenge.withdrawn:
        challenge.circles.add(circles[detail])
    else:
        raise Refused(_("That has changed since this page was drawn, so nothing was done."))
