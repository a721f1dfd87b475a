import os
import warnings
from pathlib import Path
from typing import Any

import django_stubs_ext
import platformdirs
import tzlocal
from celery.schedules import crontab

from config import environment as env

django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent

DATA_DIR = env.read(
    "DATA_DIR", env.private_folder, "a folder that you can write to", platformdirs.user_data_dir("cheat-table")
)
DEBUG = env.read("DEBUG", env.switch, "1 or 0", "0")
SECRET_KEY = os.environ.get("SECRET_KEY") or env.kept_secret_key(DATA_DIR)
TABLE_PACE = env.read("TABLE_PACE", env.pace, "a number from 0 to 100", "1")
TIME_ZONE = env.read(
    "TIME_ZONE",
    lambda name: env.time_zone(name or tzlocal.get_localzone_name() or "UTC"),
    "a time zone such as Europe/London",
)

# At home the site answers to whatever address it is reached by.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "config",
    "games",
    "bots",
    "daily",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.admin_session.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.players.renew_cookie",
    "config.errors.explain_wrong_method",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.static", "games.templatetags.cards", "games.templatetags.page"],
        },
    }
]
LANGUAGE_CODE = "en-gb"
USE_I18N = False

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": env.private_file(DATA_DIR / "cheat-table.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite ignores select_for_update, so each transaction takes the write lock at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_REDIRECT_URL = "/admin/"

SESSION_COOKIE_NAME = "cheat_table"
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers log an error for it on plain http
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}
# WhiteNoise hands daphne small files from a plain iterator, which is harmless.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "config.layers.HomeLayer"}}

CELERY_BROKER_URL = "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"polling_interval": 0.01}  # the default is a whole second
CELERY_WORKER_TIMER_PRECISION = 0.02
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # no limit, or turns that are waiting their time hold up the rest
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_DB_REUSE_MAX = 10_000
CELERY_TIMEZONE = TIME_ZONE
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE: dict[str, Any] = {
    # On every hour and not only at midnight, so that a roll that failed is tried again.
    "daily deal": {"task": "daily.tasks.roll", "schedule": crontab(minute=0)},
    "daily scores": {"task": "daily.tasks.score_tries", "schedule": 60, "options": {"expires": 60}},
    "absences": {"task": "games.tasks.sweep", "schedule": 1, "options": {"expires": 10}},
    "overdue turns": {"task": "bots.tasks.sweep", "schedule": 2, "options": {"expires": 10}},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}},
}
