"""Django's settings. What a host may change comes from the environment."""

import gc
import os
import re
import sys
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from django.http.request import split_domain_port
from tzlocal import get_localzone_name

from companion.data_folder import data_folder, secret_key

django_stubs_ext.monkeypatch()
# Reading a long campaign builds objects by the ten thousand. At the usual 700,
# collecting them takes a third of that time.
gc.set_threshold(20_000)


def public_url(setting: str) -> str:
    """RINGSIDE_URL as an origin, such as `https://ringside.example.org`."""
    origin = setting.strip().rstrip("/").lower()
    if origin and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[a-f0-9:]+\])(:\d+)?", origin):
        example = "https://ringside.example.org"
        sys.exit(f"RINGSIDE_URL must be like {example}, with no path. It is {setting!r}.")
    return origin


PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and fixtures inside this package; a checkout has them beside it.
RESOURCES = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

RINGSIDE_DATA = data_folder()
RINGSIDE_FIXTURES = RESOURCES / "fixtures"
RINGSIDE_SNAPSHOTS_IN_BACKGROUND = True

DEBUG = False
SECRET_KEY = os.environ.get("RINGSIDE_SECRET_KEY") or secret_key(RINGSIDE_DATA)
ROOT_URLCONF = "companion.urls"
WSGI_APPLICATION = "companion.wsgi.application"

# The address that people reach a hosted server at, through its proxy. Empty on a laptop.
RINGSIDE_URL = public_url(os.environ.get("RINGSIDE_URL", ""))
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *os.environ.get("RINGSIDE_HOSTS", "").replace(",", " ").split(),
]
if RINGSIDE_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(RINGSIDE_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [RINGSIDE_URL]
if RINGSIDE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(RINGSIDE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for HSTS on subdomains and for preloading. The other hosts are not ours to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "companion",
    "league",
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "companion.middleware.lan_hosts",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "companion.middleware.page_policies",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "companion.middleware.OwnerOnlyMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "league.web.not_saved.StorageMiddleware",
    "companion.middleware.GuessLimitMiddleware",
    "league.web.middleware.one_moment_a_page",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["league.web.tags", "template_partials.templatetags.partials"],
            "libraries": {
                "backups": "league.backups.tags",
                "cards": "league.cards.tags",
                "computer": "league.computer.tags",
                "devices": "league.devices.tags",
                "goals": "league.goals.tags",
                "matches": "league.matches.tags",
                "notes": "league.notes.tags",
                "practice": "league.practice.tags",
                "record_book": "league.record_book.tags",
                "sharing": "league.sharing.tags",
                "sticker_admin": "league.admin.listing",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.web.access.context",
                "league.web.shared_pages.context",
            ],
        },
    }
]
# A 5 MB spreadsheet comes back in the form that confirms its preview.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
FORM_RENDERER = "league.web.renderer.Renderer"

SQLITE = {
    "ENGINE": "companion.sqlite",
    "NAME": RINGSIDE_DATA / "ringside.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A deferred transaction that later writes fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # A night's play runs several hundred different statements, and the usual 128 would keep compiling them.
        "cached_statements": 512,
        # On macOS an ordinary fsync leaves the write in the drive's cache. Other systems ignore fullfsync.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
}
_URL = os.environ.get("DATABASE_URL")
DATABASES: dict[str, Any] = {"default": SQLITE}
if _URL:
    DATABASES["default"] = dj_database_url.parse(_URL, conn_max_age=600, conn_health_checks=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "sign-in"
# Cookies ignore the port, so Django's usual names would clash with any other site on localhost.
SESSION_COOKIE_NAME = "ringside_session"
CSRF_COOKIE_NAME = "ringside_csrf"
CSRF_FAILURE_VIEW = "league.devices.views.sign_in.stale_form"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = "en-gb"
USE_I18N = False
DATE_FORMAT = "j F Y"
try:
    TIME_ZONE = get_localzone_name() or "UTC"
except (LookupError, ValueError):
    TIME_ZONE = "UTC"

# The address changes whenever a file does, so phones can cache the files for good.
_STATIC_FILES = sorted((PACKAGE.parent / "league/static").rglob("*.*"))
_STATIC_EDITION = zlib.crc32(b"".join(path.read_bytes() for path in _STATIC_FILES))
STATIC_URL = f"/static/{_STATIC_EDITION:08x}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["terminal"]},
    # The visitor is told; a traceback for each would only alarm whoever watches the terminal.
    "loggers": {"django.security.DisallowedHost": {"level": "CRITICAL"}},
}
