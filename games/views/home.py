from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import rules
from games.table import dealing
from games.text.characters import CHARACTERS, USUAL_OPPONENTS
from games.views import saved_games, setting_up
from games.views.forms import NewGameForm
from games.web import additions, players


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = players.player_id(request.session)
    unfinished = sorted(saved_games.to_resume(player, dismissed=False), key=lambda game: not game.is_waiting)
    tiles = [tile for tile_for in additions.HOME_TILES if (tile := tile_for(player))]
    context = {
        "has_played": player is not None,
        "unfinished": unfinished,
        "game_is_waiting": any(game.is_waiting for game in unfinished),
        "is_known": any(tile.knows_you for tile in tiles),
        "first_tiles": [tile for tile in tiles if tile.comes_first],
        "other_tiles": [tile for tile in tiles if not tile.comes_first],
        "characters": CHARACTERS,
    }
    return render(request, "games/home.html", context)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    game = request.POST.get("game", rules.DEFAULT_GAME)
    if game not in rules.GAMES:
        raise Http404
    player = players.opening_a_table(request)
    if game == rules.DEFAULT_GAME:
        return redirect(additions.PLAY_NOW[-1](player))
    return redirect(dealing.open_solo(player, game, rules.options_for(game, {}), USUAL_OPPONENTS))


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    known = players.known_player(request)
    asked = {"game": request.GET["game"]} if request.GET.get("game") in rules.GAMES else {}
    form = setting_up.form_for(request, NewGameForm, (known.last_setup if known else {}) | asked)
    if isinstance(form, HttpResponse):
        return form
    if not form.is_valid():
        return render(request, "games/new_game.html", {"form": form})
    player, game = players.opening_a_table(request), form.cleaned_data["game"]
    name = setting_up.keep_named(player, form)
    player.last_setup = form.cleaned_data | {"rules_name": ""} | setting_up.way_named(player, game, name)
    player.save(update_fields=["last_setup"])
    return redirect(dealing.open_solo(player, game, form.options, form.chosen_opponents(), name))
