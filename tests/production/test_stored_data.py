"""What each release stored, on PostgreSQL."""

import subprocess
import sys

from benchmarks.servers import ROOT, Site, environment
from tests import test_stored_families as first_release
from tests import test_stored_site as second_release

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


def copy_to_postgres(release, folder, postgres):
    """Returns the settings of a site that uses the copy."""
    settings = {"SECRET_KEY": release.SHOWN["secret_key"], "DATABASE_URL": postgres.url}
    source = folder / "source.sqlite3"
    release.load(source)
    # Not through manage.py, which would migrate first.
    copy = [sys.executable, "-c", COPY_TO_POSTGRES.format(path=str(source))]
    variables = environment(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=folder, **settings)
    subprocess.run(copy, env=variables, cwd=ROOT, check=True)
    return settings


def test_every_family_of_the_first_release_migrates_and_plays_on(run, postgres, tmp_path):
    settings = copy_to_postgres(first_release, tmp_path, postgres)
    first_release.check_every_family(run(Site(DATA_DIR=tmp_path, **settings)))


def test_a_site_of_the_second_release_migrates_and_plays_on(run, postgres, tmp_path):
    settings = copy_to_postgres(second_release, tmp_path, postgres)
    second_release.check_the_whole_site(run(second_release.site_on_that_day(tmp_path, **settings)))


def test_a_backup_of_the_second_release_restores_and_plays_on(run, postgres, tmp_path):
    second_release.restore_backup(tmp_path, DATABASE_URL=postgres.url)
    second_release.check_the_whole_site(run(second_release.site_on_that_day(tmp_path, DATABASE_URL=postgres.url)))
