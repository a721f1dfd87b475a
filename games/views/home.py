from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import names, players, rules, seating, words
from games.cast import CHARACTERS, USUAL_OPPONENTS
from games.forms import NewGameForm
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
                    "view": rules.view(table.state, mine.number) if table.state else None,
                }
            )
    return render(request, "games/home.html", {"unfinished": unfinished, "characters": CHARACTERS})


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    player = players.opening_a_table(request)
    return redirect(seating.open_solo(player, "cheat", rules.options_for("cheat", {}), USUAL_OPPONENTS))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        known = players.known_player(request)
        form = NewGameForm(initial=known.last_setup if known else None)
    elif (form := NewGameForm(request.POST)).is_valid():
        player = players.opening_a_table(request)
        player.last_setup = form.cleaned_data
        player.save(update_fields=["last_setup"])
        return redirect(seating.open_solo(player, "cheat", rules.options_for("cheat", {}), form.chosen_opponents()))
    return render(request, "games/new_game.html", {"form": form})


@require_safe
def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    if game not in rules.GAMES:
        raise Http404
    return render(request, f"games/how_to_play/{game}.html", {"characters": CHARACTERS})
