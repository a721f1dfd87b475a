import atexit
import os
import shutil
import tempfile

for name in ("REDIS_URL", "SITE_URL", "SECRET_KEY", "DEBUG"):
    os.environ.pop(name, None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")  # how tests/production reruns some on PostgreSQL
os.environ.update(DATA_DIR=tempfile.mkdtemp(prefix="cheat-table-"), TABLE_PACE="0", TIME_ZONE="Europe/London")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running under the tests
atexit.register(shutil.rmtree, os.environ["DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

# The real servers that tests start share this file, so a test can set a table up and look at it afterwards.
if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}  # noqa: F405
WHITENOISE_AUTOREFRESH = True  # or every new test client would list all the static files
PASSWORD_HASHERS = ["tests.hashers.QuickHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
