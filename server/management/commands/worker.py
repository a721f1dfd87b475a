from typing import Any

from django.core.management.base import BaseCommand

from server import runner, stopping


class Command(BaseCommand):
    help = "Take the computer's turns and run other tasks. Start as many as you need."

    def handle(self, *args: Any, **options: Any) -> None:
        runner.require_redis("worker")
        stopping.on_signal(stopping.leave)
        runner.worker().start()
