from typing import Any

from celery import current_app
from celery.beat import Service
from django.core.management.base import BaseCommand

from server import runner, stopping
from server.status.heartbeats import Scheduler


class Command(BaseCommand):
    help = "Schedule the sweeps, the Daily Deal and the nightly tidy. Start one."

    def handle(self, *args: Any, **options: Any) -> None:
        runner.require_redis("beat")
        stopping.on_signal(stopping.leave)
        Service(current_app, max_interval=1, scheduler_cls=Scheduler).start()
