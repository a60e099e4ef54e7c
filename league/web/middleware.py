"""A page reads one moment, so another phone's save cannot leave it half old and half new."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path

from league.journal.queries.schema import one_moment

_Handler = Callable[[HttpRequest], HttpResponse]
_View = TypeVar("_View", bound=Callable[..., HttpResponse])


def outside_one_moment(view: _View) -> _View:
    """For a view that writes when it is only opened, or that asks the database one question at most."""
    vars(view)["outside_one_moment"] = True
    return view


# Django finds the view again later, and there are hundreds to look through.
@lru_cache(maxsize=256)
def _reads_one_moment(path: str) -> bool:
    route = is_valid_path(path)
    return bool(route and not hasattr(route.func, "outside_one_moment"))


def one_moment_a_page(get_response: _Handler) -> _Handler:
    """A POST needs none of this: it holds the campaign's lock."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or not _reads_one_moment(request.path_info):
            return get_response(request)
        # Loading the user deletes a sign-in that a new password has ended, and that is a write.
        bool(request.user)
        with one_moment():
            return get_response(request)

    return middleware
