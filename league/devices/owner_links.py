"""The links that sign the owner in. Setting a password ends every one of them."""

import datetime
import hashlib
import os
import secrets

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

# The server's workers are separate processes, so these reach them through the environment.
OWNER_TOKEN_VARIABLE = "RINGSIDE_OWNER_TOKEN"
PASSWORD_MARK_VARIABLE = "RINGSIDE_PASSWORD_MARK"
ONE_TIME_MINUTES = 15


def owner() -> User:
    """The one user, who is made the first time that they are needed."""
    defaults = {"is_staff": True, "is_superuser": True, "password": make_password(None)}
    return User.objects.get_or_create(username="owner", defaults=defaults)[0]


def new_start_token() -> str:
    """For the link that a server prints. Call it before the workers start."""
    token = os.environ[OWNER_TOKEN_VARIABLE] = secrets.token_urlsafe(24)
    os.environ[PASSWORD_MARK_VARIABLE] = _password_mark()
    return token


def start_token() -> str | None:
    """None if the server printed no link, or a password has been set since."""
    if os.environ.get(PASSWORD_MARK_VARIABLE, "") != _password_mark():
        return None
    return os.environ.get(OWNER_TOKEN_VARIABLE)


def new_one_time_token() -> str:
    """It waits among the sign-ins, under a digest, so it needs no secret key."""
    token = secrets.token_urlsafe(24)
    expires = timezone.now() + datetime.timedelta(minutes=ONE_TIME_MINUTES)
    Session.objects.create(session_key=_one_time_key(token), expire_date=expires)
    return token


def is_one_time_token(token: str) -> bool:
    return _unspent(token).exists()


def spend_one_time_token(token: str) -> bool:
    """Of two who try at once, only one gets True."""
    deleted, _ = _unspent(token).delete()
    return deleted > 0


def _unspent(token: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=_one_time_key(token), expire_date__gt=timezone.now())


def _one_time_key(token: str) -> str:
    return _digest(f"{_password_mark()} {token}")


def _password_mark() -> str:
    """Changes whenever a password is set, even to the same one. Blank until then."""
    user = owner()
    return _digest(user.password) if user.has_usable_password() else ""


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=20).hexdigest()
