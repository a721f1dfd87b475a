"""The released family tables, on PostgreSQL."""

import subprocess
import sys

from benchmarks.servers import ROOT, Site, environment
from tests.test_stored_families import SHOWN, check_every_family, load

# Only the dump's own migrations are applied, which leaves the rest to the server.
COPY_TO_POSTGRES = """
import sqlite3
import django
django.setup()
from django.db import connection, transaction
from server.backups import postgres, schema
source = sqlite3.connect({path!r})
migrations = set(source.execute("SELECT app, name FROM django_migrations"))
with transaction.atomic():
    schema.build(migrations)
    models = schema.models(migrations)
    connection.cursor().execute("TRUNCATE " + ", ".join(model._meta.db_table for model in models))
    for model in models:
        postgres._load_table(model, source)
assert schema.applied() == migrations
"""


def test_every_family_migrates_and_plays_on(run, postgres, tmp_path):
    settings = {"DATA_DIR": tmp_path, "SECRET_KEY": SHOWN["secret_key"], "DATABASE_URL": postgres.url}
    source = tmp_path / "source.sqlite3"
    load(source)
    # Not through manage.py, which would migrate first.
    copy = [sys.executable, "-c", COPY_TO_POSTGRES.format(path=str(source))]
    subprocess.run(copy, env=environment(DJANGO_SETTINGS_MODULE="config.settings", **settings), cwd=ROOT, check=True)
    check_every_family(run(Site(**settings)))
