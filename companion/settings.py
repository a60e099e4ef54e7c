import os
import zlib
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from tzlocal import get_localzone_name

from companion.data_folder import data_folder, secret_key

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and fixtures inside this package; a checkout has them beside it.
RESOURCES = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

RINGSIDE_DATA = data_folder()
RINGSIDE_FIXTURES = RESOURCES / "fixtures"

DEBUG = False
SECRET_KEY = os.environ.get("RINGSIDE_SECRET_KEY") or secret_key(RINGSIDE_DATA)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ROOT_URLCONF = "companion.urls"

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
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "companion.middleware.page_policies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "league.views.backups.middleware.StorageMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["league.templatetags.ringside", "template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.views.access.context",
            ],
        },
    }
]
FORM_RENDERER = "league.forms.renderer.Renderer"

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": RINGSIDE_DATA / "ringside.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A deferred transaction that later writes fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
_URL = os.environ.get("DATABASE_URL")
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(_URL, conn_max_age=600, conn_health_checks=True) if _URL else SQLITE
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "sign-in"
# Cookies ignore the port, so Django's usual names would clash with any other site on localhost.
SESSION_COOKIE_NAME = "ringside_session"
CSRF_COOKIE_NAME = "ringside_csrf"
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

# The address changes whenever a file does, so phones can cache the files for good with no build step.
_STATIC_EDITION = zlib.crc32(
    b"".join(path.read_bytes() for path in sorted((PACKAGE.parent / "league/static").rglob("*.*")))
)
STATIC_URL = f"/static/{_STATIC_EDITION:08x}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["terminal"]},
}
