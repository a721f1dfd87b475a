"""Tables for a load, written straight to the database: the site's own limits would refuse so many."""

from functools import cache
from random import Random

from django.db import transaction

from benchmarks.screens import Seating
from bots.sitting import Sitting, seated
from games import rules
from games.models import Player, SavedMove, Table
from games.room import joining, members, next_game
from games.room.locking import changing_room
from games.rules.events import Events
from games.table import dealing
from games.table.locking import changing_table
from games.text.characters import USUAL_OPPONENTS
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
def solo_tables(count: int) -> list[Seating]:
    """Each is part of the way through its game, as on a site that has been busy for a while."""
    made = []
    for player in Player.objects.bulk_create(Player() for _ in range(count)):
        dealt, moves = _games()[_rng.randrange(GAMES)]
        kept = _rng.choice([number for number, (_, move, _) in enumerate(moves) if move.seat == 0 and move.cards])
        table = dealing.open_dealt(player, dealt, USUAL_OPPONENTS)
        SavedMove.objects.bulk_create(
            SavedMove(table=table, number=number, move=move, events=events, by_computer=move.seat != 0)
            for number, (_, move, events) in enumerate(moves[:kept], start=1)
        )
        Table.objects.filter(id=table.id).update(state=moves[kept][0], move_count=kept)
        made.append(Seating(table.id, [_session(player)]))
    return made


@cache
def _games() -> list[tuple[rules.State, list[tuple[rules.State, rules.Move, Events]]]]:
    games = []
    for seed in range(GAMES):
        dealt = rules.deal_at_random("cheat", 4, rules.options_for("cheat", {}), Random(seed))
        played = Sitting(dealt).play(seated(["normal"] * 4, str(seed)))
        games.append((dealt, [(before, move, rules.apply(before, move)[1]) for before, move in played]))
    return games


def _session(player: Player) -> str:
    session = SessionStore()
    session[players.SESSION_KEY] = str(player.id)
    session.create()
    return str(session.session_key)
