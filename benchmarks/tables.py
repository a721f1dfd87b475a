"""Tables for a load, written straight to the database: the site's own limits would refuse so many."""

from functools import cache
from random import Random

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.db import transaction

from benchmarks.screens import Seating
from bots.sitting import Sitting, seated
from games import rules
from games.models import Player, SavedMove, Table
from games.models.table import strategy_for
from games.room import joining, members, next_game
from games.room.locking import changing_room
from games.rules.events import Events
from games.table import dealing
from games.table.locking import changing_table
from games.text.characters import Opponents
from games.text.venues import VENUES
from games.web import players
from games.web.sessions import SessionStore

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jon", "Kit")
GAMES = 30  # that the solo tables are taken from

_rng = Random(1)


@transaction.atomic
def family_tables(count: int, people: int = 4, cards: int = 52) -> list[Seating]:
    """Each has four seats, with bots in any that people leave. Fewer cards make a short game."""
    made, options = [], rules.options_for("cheat", {})
    for number in range(count):
        folk = Player.objects.bulk_create(
            Player(name=f"{NAMES[(number + seat) % 11]} {number}") for seat in range(people)
        )
        with changing_room(joining.open_room(folk[0], "cheat", options, 4, "normal").id) as room:
            for player in folk[1:]:
                members.let_in(room, player.id, player.name, plays=True)
            next_game.deal(room)
        with changing_table(room.address) as table:
            if cards < 52:
                table.deal = table.state = rules.deal("cheat", sum(table.state.hands, ())[:cards], 4, options)
        made.append(Seating(table.id, [_session(player) for player in folk]))
    return made


@transaction.atomic
def solo_tables(count: int, signed_in: bool = False) -> list[Seating]:
    """Each is part of the way through its game, as on a site that has been busy for a while."""
    made = []
    for player in Player.objects.bulk_create(Player() for _ in range(count)):
        dealt, opponents, moves = _games()[_rng.randrange(GAMES)]
        kept = _rng.choice([number for number, (_, move, _) in enumerate(moves) if move.seat == 0 and move.cards])
        table = dealing.open_dealt(player, dealt, opponents)
        SavedMove.objects.bulk_create(
            SavedMove(table=table, number=number, move=move, events=events, by_computer=move.seat != 0)
            for number, (_, move, events) in enumerate(moves[:kept], start=1)
        )
        Table.objects.filter(id=table.id).update(state=moves[kept][0], move_count=kept)
        made.append(Seating(table.id, [_session(player, signed_in)]))
    return made


@cache
def _games() -> list[tuple[rules.State, Opponents, list[tuple[rules.State, rules.Move, Events]]]]:
    """At each of the venues in turn."""
    games = []
    for seed in range(GAMES):
        venue = VENUES[seed % len(VENUES)]
        seats = ["normal", *(strategy_for(venue.level, character) for character in venue.cast)]
        dealt = rules.deal_at_random("cheat", len(seats), rules.options_for("cheat", {}), Random(seed))
        played = Sitting(dealt, players=seats).play(seated(seats, str(seed)))
        games.append(
            (
                dealt,
                dict.fromkeys(venue.cast, venue.level),
                [(before, move, rules.apply(before, move)[1]) for before, move in played],
            )
        )
    return games


def _session(player: Player, signed_in: bool = False) -> str:
    session = SessionStore()
    session[players.SESSION_KEY] = str(player.id)
    if signed_in:
        player.user = User.objects.create_user(player.id.hex)
        player.save()
        session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = (
            str(player.user.pk),
            player.user.get_session_auth_hash(),
        )
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return str(session.session_key)
