from contextlib import suppress
from datetime import timedelta

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis import RedisError

from server.status import figures, heartbeats, lateness

DAYS = 14


def status(request: HttpRequest) -> HttpResponse:
    days = [figures.games_on(timezone.localdate() - timedelta(days=back)) for back in range(DAYS)]
    context = {
        "title": "Site status",
        "online": figures.people_online(),
        "days": days,
        "busiest": max(day.started for day in days),
        "late": lateness.seconds_now(),
        "waiting": lateness.tables_waiting(),
        "size": figures.database_bytes(),
    }
    with suppress(RedisError, OperationalError):  # the page then says that Redis does not answer
        services = [
            ("Workers", heartbeats.workers_are_running(), heartbeats.last_heard("workers")),
            ("Beat", heartbeats.beat_is_running(), heartbeats.last_heard("beat")),
        ]
        context |= {"services": services, "worst": lateness.worst_lately()}
    return render(request, "server/status.html", admin.site.each_context(request) | context)
