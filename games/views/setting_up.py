"""What the three forms that choose a game share: named sets of rules, and their links."""

from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Player, RuleSet
from games.rules import Refused
from games.table import rule_sets
from games.views import rule_links
from games.views.access import origin
from games.views.forms import GameForm, as_chosen, way_key
from games.web import players

F = TypeVar("F", bound=GameForm)

ENTERED = "entered_set_up"  # in the session, for one redirect


@require_safe
def rule_set(request: HttpRequest, token: str) -> HttpResponse:
    try:
        named = rule_links.read(token)
    except rule_links.Damaged:
        return render(request, "games/damaged_link.html", status=404)
    return render(request, "games/rule_set.html", {"named": named, "token": rule_links.token(named)})


def form_for(request: HttpRequest, kind: type[F], initial: dict[str, Any]) -> F | HttpResponse:
    """Remember, Forget and Undo are done here, and lead back to the form with all that was entered."""
    try:
        linked, problem = rule_links.read(request.GET["rules"]) if "rules" in request.GET else None, ""
    except rule_links.Damaged:
        linked, problem = None, _("That link to a set of rules is damaged. Ask for it again, or choose the rules here.")
    sets = _sets(request, linked)
    if request.method != "POST":
        if linked:
            offered = next(named for named in sets if _is_same(named, linked))
            initial = initial | as_chosen(linked.game, linked.options) | {f"{linked.game}_way": way_key(offered)}
        page, entered = request.session.pop(ENTERED, ("", {}))
        return kind(
            initial=entered if page == request.path else initial, sets=sets, origin=origin(request), problem=problem
        )
    sent = kind(request.POST, sets=sets, origin=origin(request))
    try:
        if "forget" in request.POST:
            changes = _forget(sets, request.POST["forget"])
        elif "restore" in request.POST:
            changes = _restore(request, request.POST["restore"])
        elif "remember" in request.POST:
            changes = _remember(request, sets)
        else:
            return sent
    except Refused as refusal:
        return kind(initial=sent.entered(), sets=sets, origin=origin(request), problem=str(refusal))
    request.session[ENTERED] = (request.path, sent.entered() | changes)
    return redirect(request.get_full_path())  # or Back would ask to send the form again


def _remember(request: HttpRequest, sets: list[RuleSet]) -> dict[str, str]:
    form = GameForm(request.POST, sets=sets)
    if not form.is_valid():
        raise Refused(str(form.non_field_errors()[0]))
    if form.named is None:
        raise Refused(_("Type a name for these rules, such as Grandma’s rules."))
    return _choosing(_keep(players.ensure_player(request), form, form.named))


def _forget(sets: list[RuleSet], key: str) -> dict[str, str]:
    for named in sets:
        if named.id and way_key(named) == key:
            named.delete()
            return {"forgotten": named.name, "forgotten_token": rule_links.token(named)}
    return {}


def _restore(request: HttpRequest, token: str) -> dict[str, str]:
    try:
        named = rule_links.read(token)
    except rule_links.Damaged:
        raise Refused(_("That could not be read. Reload the page and try again.")) from None
    player = players.ensure_player(request)
    return _choosing(rule_sets.add(player, named)) if player.rule_sets.count() < rule_sets.MOST_SETS else {}


def _choosing(kept: RuleSet) -> dict[str, str]:
    way = {f"{kept.game}_way": way_key(kept), "rules_name": "", "remembered": way_key(kept)}
    return as_chosen(kept.game, kept.options) | way


def keep_named(player: Player, form: GameForm) -> str:
    """Remembers the rules that are about to be played, if they have a name, and returns it."""
    return _keep(player, form, form.named).name if form.named else ""


def way_named(player: Player | None, game: str, name: str) -> dict[str, str]:
    """What chooses their set of that name in a form, if they have one."""
    named = player.rule_sets.filter(game=game, name=name).first() if player and name else None
    return {f"{game}_way": way_key(named)} if named else {}


def _keep(player: Player, form: GameForm, named: RuleSet) -> RuleSet:
    if form.cleaned_data["rules_name"]:
        return rule_sets.replace(player, named)
    return named if named.id or player.rule_sets.count() >= rule_sets.MOST_SETS else rule_sets.add(player, named)


def _sets(request: HttpRequest, linked: RuleSet | None) -> list[RuleSet]:
    player = players.player_id(request.session)
    own = list(RuleSet.objects.filter(player=player)) if player else []
    return [linked, *own] if linked and not any(_is_same(linked, named) for named in own) else own


def _is_same(one: RuleSet, other: RuleSet) -> bool:
    return (one.game, one.name, one.options) == (other.game, other.name, other.options)
