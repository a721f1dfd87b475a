import os
import ssl
import warnings
from pathlib import Path
from typing import Any

import django_stubs_ext
import tzlocal
from celery.schedules import crontab
from django.http.request import split_domain_port

from config import environment as env

django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent

DATA_DIR = env.read(
    "DATA_DIR", lambda name: env.private_folder(name or env.usual_folder()), "a folder that you can write to"
)
DEBUG = env.read("DEBUG", env.switch, "1 or 0", "0")
SECRET_KEY = os.environ.get("SECRET_KEY") or env.kept_secret_key(DATA_DIR)
TABLE_PACE = env.read("TABLE_PACE", env.pace, "a number from 0 to 100", "1")
TIME_ZONE = env.read(
    "TIME_ZONE",
    lambda name: env.time_zone(name or tzlocal.get_localzone_name() or "UTC"),
    "a time zone such as Europe/London",
)

DATABASE = env.read("DATABASE_URL", env.database, "an address such as postgres://user:password@host/name")
REDIS_URL = env.read("REDIS_URL", env.redis_url, "an address such as redis://host:6379/0")
SITE_URL = env.read("SITE_URL", env.site_url, "an address such as https://cheat.example, with no path")
PROXIES = env.read("PROXIES", env.count, "how many proxies stand before the site", "1" if SITE_URL else "0")
PROXIES_ASSUMED = not os.environ.get("PROXIES", "").strip()  # if so, no public address is taken for a proxy
TRUSTED_PROXIES = env.read("TRUSTED_PROXIES", env.networks, "ranges such as 203.0.113.0/24, with spaces between")

# At home the site answers to whatever address it is reached by.
ALLOWED_HOSTS = ["*"]
if SITE_URL:
    SECURE_SSL_HOST = SITE_URL.partition("://")[2]
    # Some proxies put the address that they forward to in Host. Links always use SITE_URL.
    ALLOWED_HOSTS = [split_domain_port(SECURE_SSL_HOST)[0], "localhost", "127.0.0.1", "[::1]"]
CSRF_FAILURE_VIEW = "games.web.errors.csrf_failure"
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind other sites of the operator's.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers log an error for it on plain http

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
    "games",
    "bots",
    "review",
    "daily",
    "duels",
    "venues",
    "circles",
    "challenges",
    "accounts",
    "server",
    "server.status",
]
MIDDLEWARE = [
    "server.status.health.Health",
    "server.middleware.Tunnel",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "server.middleware.ContentSecurityPolicy",
    "server.middleware.Owner",
    "django.middleware.gzip.GZipMiddleware",
    "games.web.languages.middleware",
    "games.web.cookies.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.web.errors.ErrorPages",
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
                "games.web.stale.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.cards",
                "games.templatetags.page",
            ],
        },
    }
]

LANGUAGE_CODE = "en"
# Every language except English has a file in translations/.
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("pt-br", "Português"),
]
LOCALE_PATHS = [DATA_DIR / "locale"]
LANGUAGE_COOKIE_NAME = "cheat_table_language"
LANGUAGE_COOKIE_SAMESITE = "Lax"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if "postgres" in DATABASE.get("ENGINE", ""):
    DATABASE["ENGINE"] = "server.postgres"
    # Short waits: the pool would otherwise back off for minutes after an outage.
    POOL = {"min_size": 2, "max_size": 10, "timeout": 4, "reconnect_timeout": 2}
    DATABASE["OPTIONS"] = {"pool": POOL, "connect_timeout": 4} | DATABASE.get("OPTIONS", {})
else:
    DATABASE = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATABASE.get("NAME") or env.private_file(DATA_DIR / "cheat-table.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite ignores select_for_update, so each transaction takes the write lock at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
    CELERY_DB_REUSE_MAX = 10_000  # Celery would reopen the file for every task
DATABASES = {"default": DATABASE}
LIMIT_TRANSACTIONS = False  # the site's own processes turn it on. A migration or a backup may take any time.

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_REDIRECT_URL = "/admin/"

SESSION_ENGINE = "games.web.sessions"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "server.static_files.StaticFiles"}}
# WhiteNoise hands daphne small files from a plain iterator, which is harmless.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

REDIS_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 2, "socket_timeout": 2}
CACHES: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": REDIS_TIMEOUTS,
        }
    }
    # The default Redis layer drops messages in a burst, and times idle sockets out.
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    }
    CELERY_BROKER_URL = REDIS_URL
    if REDIS_URL.lower().startswith("rediss:"):
        # By default, only Celery would accept any certificate. Every client takes ?ssl_ca_certs=FILE.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5}
else:
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10**5}}
    }
    CHANNEL_LAYERS = {}  # there is no other process to tell
    CELERY_BROKER_URL = "memory://localhost"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}  # type: ignore[dict-item]

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 4
CELERY_WORKER_TIMER_PRECISION = 0.02
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # no limit, or turns that are waiting their time hold up the rest
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TIMEZONE = TIME_ZONE
CELERY_BEAT_SCHEDULER = "server.status.heartbeats:Scheduler"
CELERY_BEAT_SCHEDULE: dict[str, Any] = {
    # On every hour and not only at midnight, so that a roll that failed is tried again.
    "daily deal": {"task": "daily.tasks.roll", "schedule": crontab(minute=0)},
    "finished games": {"task": "games.tasks.read_games", "schedule": 5, "options": {"expires": 5}},
    "deleted games": {"task": "games.tasks.erase_games", "schedule": 5, "options": {"expires": 5}},
    "tidy": {"task": "games.tasks.tidy", "schedule": crontab(hour=4, minute=30)},
    "absences": {"task": "games.tasks.sweep", "schedule": 1, "options": {"expires": 3}},
    "pulse": {"task": "server.status.tasks.pulse", "schedule": 5, "options": {"expires": 5}},
    "overdue turns": {"task": "bots.tasks.sweep", "schedule": 2, "options": {"expires": 3}},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
        # A form past a limit is the sender's mistake, and they are told. Each would otherwise log a traceback.
        "django.security.RequestDataTooBig": {"level": "CRITICAL"},
        "django.security.TooManyFieldsSent": {"level": "CRITICAL"},
        "django.security.TooManyFilesSent": {"level": "CRITICAL"},
    },
}
