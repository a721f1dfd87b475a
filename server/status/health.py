"""/healthz and /healthz/all. They answer in time whatever hangs, and cost the same however many ask at once."""

import logging
import threading
from collections.abc import Callable, Sequence
from time import monotonic

from celery import current_app
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.models import SavedMove, Table
from games.table import transactions
from games.web import outages
from server.status import heartbeats
from server.status.models import TrialSave

logger = logging.getLogger(__name__)

PATIENCE = 3  # seconds

# A function that fails by raising, hanging or returning something false, and the sentence to answer with if it does.
Check = tuple[Callable[[], object], str]


class Round(threading.Thread):
    """One run of the checks. It has a thread of its own, so that a request can give up on one that hangs."""

    def __init__(self, checks: Sequence[Check]) -> None:
        super().__init__(name="health", daemon=True)
        self.checks, self.started_at = checks, monotonic()
        self.problem = checks[0][1]  # of the check that is under way or has failed, and empty once all have passed

    def run(self) -> None:
        try:
            for passes, problem in self.checks:
                self.problem = problem
                if not passes():
                    return
            self.problem = ""
        except Exception as error:
            if outages.is_the_disk(error):
                self.problem += " The disk is full or failing."
            logger.warning("%s (%s)", self.problem, type(error.__cause__ or error).__name__)
        finally:
            connection.close()


class Probe:
    """Runs one round at a time, so that a frozen service holds only one thread and one connection."""

    def __init__(self, *checks: Check, fresh_for: float = 0) -> None:
        self.checks, self.fresh_for = checks, fresh_for
        self.latest: Round | None = None
        self.lock = threading.Lock()

    def problem(self) -> str:
        with self.lock:
            now = self.latest
            if now is None or (not now.is_alive() and monotonic() >= now.started_at + self.fresh_for):
                now = Round(self.checks)
                now.start()
                self.latest = now
        now.join(max(0, now.started_at + PATIENCE - monotonic()))
        return now.problem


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


class Health(MiddlewareMixin):
    """The first middleware. A load balancer asks by IP address over plain http, which later ones would turn away."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not (probe := PROBES.get(request.path.removesuffix("/"))):
            return None
        problem = probe.problem()
        response = HttpResponse(f"{problem or 'ok'}\n", "text/plain", status=503 if problem else 200)
        add_never_cache_headers(response)
        return response
