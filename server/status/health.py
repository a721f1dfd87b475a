"""/healthz and /healthz/all. They answer in time whatever hangs, and cost the same however many ask at once."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from celery import current_app
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.models import SavedMove, Table
from games.table import transactions
from games.web import outages
from server.status import heartbeats
from server.status.models import TrialSave

logger = logging.getLogger(__name__)

PATIENCE = 3  # seconds

Check = tuple[Callable[[], object], str]  # it fails by raising, hanging or giving something false; and what that means


@dataclass
class Round:
    problem: str  # of the check that is under way or has failed, and empty once all have passed
    started_at: float = field(default_factory=monotonic)
    over: threading.Event = field(default_factory=threading.Event)


class Probe:
    """Runs its checks on a thread, one round at a time. So a frozen service holds one thread and one connection."""

    def __init__(self, *checks: Check, fresh_for: float = 0) -> None:
        self.checks, self.fresh_for = checks, fresh_for
        self.latest: Round | None = None
        self.lock = threading.Lock()

    def problem(self) -> str:
        with self.lock:
            now = self.latest
            if now is None or (now.over.is_set() and monotonic() >= now.started_at + self.fresh_for):
                now = Round(self.checks[0][1])
                threading.Thread(target=self._run, args=[now], name="health", daemon=True).start()
                self.latest = now
        now.over.wait(max(0, now.started_at + PATIENCE - monotonic()))
        return now.problem

    def _run(self, now: Round) -> None:
        try:
            for passes, problem in self.checks:
                now.problem = problem
                if not passes():
                    return
            now.problem = ""
        except Exception as error:
            if outages.is_the_disk(error):
                now.problem += " The disk is full or failing."
            logger.warning("%s (%s)", now.problem, type(error.__cause__ or error).__name__)
        finally:
            try:
                connection.close()
            finally:
                now.over.set()


def _database_answers() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return True


def _broker_answers() -> bool:
    with current_app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
    return True


def _can_save() -> bool:
    """Takes the locks that a move takes, and commits a row of its own, as only a real write finds a full disk."""
    with transactions.in_turn():
        Table.objects.filter(id="").update(version=0)
        SavedMove.objects.filter(id=0).update(number=0)
        TrialSave(id=1, saved_at=timezone.now()).save()
    return True


SERVICES: list[Check] = [
    (_database_answers, "The database does not answer."),
    (_broker_answers, "The broker does not answer."),
]
PROBES = {
    "/healthz": Probe(*SERVICES),
    "/healthz/all": Probe(
        *SERVICES,
        (_can_save, "A move cannot be saved."),
        (heartbeats.workers_are_running, "The workers are not running."),
        (heartbeats.beat_is_running, "Beat is not running."),
        fresh_for=2,
    ),
}


@never_cache
def healthz(request: HttpRequest, probe: Probe) -> HttpResponse:
    problem = probe.problem()
    return HttpResponse(f"{problem or 'ok'}\n", "text/plain", status=503 if problem else 200)
