from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import names, players, rules, seating, words
from games.cast import CHARACTERS, USUAL_OPPONENTS
from games.forms import NewGameForm
from games.house_rules import BLURBS
from games.models import Table


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = players.player_id(request.session)
    unfinished = []
    if player:
        tables = Table.objects.filter(seats__player=player).exclude(phase=Table.Phase.OVER)
        for table in tables.defer("deal").prefetch_related("seats").order_by("-active_at"):
            mine = table.seat_of(player)
            assert mine
            unfinished.append(
                {
                    "table": table,
                    "game": table.heading,
                    "others": words.listed([names.in_sentence(seat.name) for seat in table.seated if seat != mine]),
                    "cards_left": rules.view(table.state, None).cards_left(mine.number) if table.state else None,
                }
            )
    return render(request, "games/home.html", {"unfinished": unfinished, "characters": CHARACTERS, "blurbs": BLURBS})


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    game = request.POST.get("game", "cheat")
    if game not in rules.GAMES:
        raise Http404
    player = players.opening_a_table(request)
    return redirect(seating.open_solo(player, game, rules.options_for(game, {}), USUAL_OPPONENTS))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        known = players.known_player(request)
        asked = {"game": request.GET["game"]} if request.GET.get("game") in rules.GAMES else {}
        form = NewGameForm(initial=(known.last_setup if known else {}) | asked)
    elif (form := NewGameForm(request.POST)).is_valid():
        player = players.opening_a_table(request)
        player.last_setup = form.cleaned_data
        player.save(update_fields=["last_setup"])
        return redirect(seating.open_solo(player, form.cleaned_data["game"], form.options, form.chosen_opponents()))
    return render(request, "games/new_game.html", {"form": form})


@require_safe
def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    if game not in rules.GAMES:
        raise Http404
    return render(request, f"games/how_to_play/{game}.html", {"characters": CHARACTERS})
