import os
import sys
from typing import Any

import kombu
from celery import Celery
from celery.app.amqp import AMQP

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


class EagerConnection(kombu.Connection):
    """Tries a lost broker every second. Celery has no setting for this, and would leave tables waiting for up to 30."""

    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        kwargs.update(interval_start=1, interval_max=1)
        return super().ensure_connection(*args, **kwargs)


class Broker(AMQP):
    Connection = EagerConnection


# Celery puts the current folder first on the path. Move it to the end, so that a stray daily.py cannot shadow ours.
_path = list(sys.path)
app = Celery("cheat_table", amqp=Broker)
sys.path[:] = dict.fromkeys([*_path, *sys.path])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # otherwise each new thread starts with an unconfigured app
