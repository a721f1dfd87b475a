"""What is kept about a player. Each app looks after its own, in a subclass in its `belongings` module."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

from django.db.models import Case, F, Model, When
from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.models import Member, Player, Request, RuleSet, Seat, Table
from games.room import belongings as rooms
from games.room import quiz
from games.rules import Refused
from games.table import discarding, history, pauses, rule_sets

GAMES_AT_A_TIME = 20


class Belongings:
    """The `begin` methods do long work in short steps. The others share one transaction, which ends the player."""

    models: ClassVar[tuple[type[Model], ...]] = ()  # each of the app's models that has a foreign key to Player

    def merging_costs(self, source: Player, target: Player) -> list[str]:
        """A sentence for each thing that would be lost, which the person must agree to first."""
        return []

    def begin_merge(self, source: Player, target: Player) -> None: ...

    def merge(self, source: Player, target: Player) -> None: ...

    def export(self, player: Player) -> dict[str, object]:
        """Entries for the download. One that is an iterator is sent an item at a time."""
        return {}

    def begin_forget(self, player: Player) -> None: ...

    def forget(self, player: Player) -> None:
        """Rows that cascade from the player need nothing here."""


def of_every_app() -> list[Belongings]:
    """The highest app first, which is the order in which their locks are taken."""
    return [kept() for kept in reversed(Belongings.__subclasses__())]


class Games(Belongings):
    models = (Member, Request, RuleSet, Seat)

    def merging_costs(self, source: Player, target: Player) -> list[str]:
        shared = Table.objects.filter(seats__player=source, phase=Table.Phase.PLAYING).filter(seats__player=target)
        cost = _("This browser and your account both have a seat at table %(code)s. This browser’s seat is given up.")
        return [cost % {"code": code} for code in shared.values_list("room__code", flat=True)]

    def begin_merge(self, source: Player, target: Player) -> None:
        for room_id in pauses.between(rooms.rooms_of(source.id)):
            with suppress(Refused):  # it has just closed
                rooms.merge(room_id, source.id, target.id)

    def merge(self, source: Player, target: Player) -> None:
        self.begin_merge(source, target)  # for any room that they have joined meanwhile
        # A move that was read before this is made again, so that its win goes to the right player.
        Table.objects.filter(seats__player=source, room=None, phase=Table.Phase.PLAYING).update(
            version=F("version") + 1
        )
        source.seats.update(player=target)
        Member.objects.filter(moved_from=source).update(moved_from=target)
        for named in source.rule_sets.all():
            rule_sets.add(target, named)
        if not target.name and not target.last_setup:
            target.name, target.last_setup = source.name, source.last_setup
            target.speed, target.helper = source.speed, source.helper
        target.portrait = target.portrait or source.portrait
        target.save()

    def export(self, player: Player) -> dict[str, object]:
        code = Case(When(standing=Member.Standing.IN, then="room__code"))  # it may have been replaced to keep them out
        own = player.memberships.filter(added=False)
        return {
            "name": player.name,
            "portrait": player.portrait,
            "first_seen": player.created_at,
            "settings": {"speed": player.speed, "helper": player.helper, "new_game": player.last_setup},
            "rule_sets": [
                {"name": named.name, "game": named.game, "options": rules.options_by_name(named.game, named.options)}
                for named in player.rule_sets.all()
            ],
            "tables": list(own.values("name", "portrait", "standing", "plays", code=code)),
            "people_added": list(player.memberships.filter(added=True).values("name", "portrait", code=code)),
            "requests": list(player.requests.values("name", "kind", "status")),
            "games": _games(player),
        }

    def begin_forget(self, player: Player) -> None:
        for room_id in pauses.between(rooms.rooms_of(player.id)):
            with suppress(Refused):  # it has just closed
                rooms.forget(room_id, player.id)

    def forget(self, player: Player) -> None:
        """Games that other people were in stay, with no trace of this player's name."""
        self.begin_forget(player)  # for any room that they have joined meanwhile
        discarding.discard(player.seats.filter(table__room=None).order_by().values_list("table_id", flat=True))


def _games(player: Player) -> Iterator[dict[str, object]]:
    began = timezone.now()
    quiz.sit_out(player.id)
    ids = list(dict.fromkeys(player.seats.order_by("table__created_at").values_list("table_id", flat=True)))
    for start in range(0, len(ids), GAMES_AT_A_TIME):
        tables = Table.objects.filter(id__in=ids[start : start + GAMES_AT_A_TIME]).order_by("created_at")
        for table in tables.prefetch_related("seats"):
            if seat := table.seat_of(player.id):  # unless it has changed hands meanwhile
                if table.room_id and table.active_at > began:
                    quiz.sit_out(player.id, table.id)  # it may have ended during the download
                yield _game(table, seat)


def _game(table: Table, seat: Seat) -> dict[str, object]:
    """The whole record where it is open, and otherwise only what this player has seen."""
    about: dict[str, object] = {
        "title": str(table.heading),
        "started": table.created_at,
        "seat": seat.number,
        "name": seat.name,
    }
    if table.is_open_book:
        return about | {"record": history.record_of(table)}
    if seat.member is None or seat.member.is_in:  # otherwise the hand is a bot's now
        seen = [rules.seen_by(event, seat.number) for event in history.events_of(table)]
        return about | {"hand": rules.view(table.state, seat.number).hand, "seen": seen}
    return about
