"""Only a person's first try at a deal counts. This says which that is, when two players turn out to be one person."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from django.utils.translation import gettext as _

from games.models import Player


class Try(Protocol):
    player_id: Any
    table: Any

    @property
    def is_open(self) -> bool: ...  # whether it can still be played on for a score


T = TypeVar("T", bound=Try)


@dataclass
class Clash(Generic[T]):
    """What becomes of two players' tries at one deal, once they are one player."""

    kept: T
    dropped: T | None  # it no longer counts
    stops: bool  # the kept one is scored where it stands, as another has shown how the deal plays

    def sentences(self, source: Player, result: Callable[[T], str]) -> Iterator[str]:
        def so_far(one: T) -> dict[str, str]:
            return {"result": result(one) if one.table.move_count else _("no move made")}

        if self.kept.player_id == source.id:
            yield _("The try in this browser is the one that counts (%(result)s).") % so_far(self.kept)
        else:
            yield _("Your account’s try is the one that counts (%(result)s).") % so_far(self.kept)
        if self.stops:
            yield _(
                "It is scored as unfinished, below every finished game, and cannot be played on for a better result."
            )
        if self.dropped and not self.dropped.table.move_count:
            yield _("The other, in which no move was made, no longer counts.")
        elif self.dropped:
            said = _("The other (%(result)s) becomes practice, and leaves the standings and your record.")
            yield said % so_far(self.dropped)


def clash_among(counted: Sequence[T], practice: Sequence[T] = ()) -> Clash[T]:
    """`counted` is in the order that they began. The earlier counts, unless no move was made in it."""
    kept, *dropped = sorted(counted, key=lambda one: not one.table.move_count)
    stops = kept.is_open and any(one.table.move_count for one in (*dropped, *practice))
    return Clash(kept, next(iter(dropped), None), stops)
