"""What every list in the admin shares, with its template tags.

A list shows one campaign at a time, of those that the device runs. Django's own ways of
writing are switched off.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from django import template
from django.contrib import admin, messages
from django.contrib.admin.options import ShowFacets
from django.contrib.admin.views.main import ORDER_VAR, PAGE_VAR, SEARCH_VAR
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.safestring import SafeString

from league.admin.access import ALL, PARAMETER, chosen_campaign
from league.journal.queries.order import NameOrder
from league.models import PLAY_ORDER, Campaign, Entry, Fact, Happening, Session
from league.names import name_key
from league.web.access import admit, campaigns_run
from league.web.responses import whole_number

_M = TypeVar("_M", bound=Model)
BY_NAME: tuple[Any, ...] = (NameOrder(),)
NEWEST_FIRST: tuple[Any, ...] = tuple(order.copy().reverse_ordering() for order in PLAY_ORDER)
# In the browser's session: the entry that its last change here made.
LAST_ENTRY = "admin_entry"
# Each word deepens the query, and SQLite refuses one that is too deep.
_LONGEST_SEARCH = 200
register = template.Library()


def _campaigns_on_show(request: HttpRequest) -> QuerySet[Campaign]:
    """A practice is among them only if the address asks for it."""
    chosen = whole_number(chosen_campaign(request)) or 0
    return campaigns_run(request).filter(Q(practice=False) | Q(pk=chosen))


class CampaignFilter(admin.SimpleListFilter):
    title = "campaign"
    parameter_name = PARAMETER

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.used_parameters[PARAMETER] = chosen_campaign(request)
        by_name = _campaigns_on_show(request).order_by(NameOrder())
        campaigns = [(str(campaign.pk), campaign.name) for campaign in by_name]
        return [*campaigns, (ALL, "All campaigns")] if len(campaigns) > 1 else []

    def choices(self, changelist: Any) -> Iterator[Any]:
        """Without Django's own "All", which is the address with no campaign in it."""
        _, *campaigns = super().choices(changelist)
        yield from campaigns

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == ALL else queryset.filter(campaign=self.value())


class SessionFilter(admin.AllValuesFieldListFilter):
    def __init__(self, field: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(field, request, *args, **kwargs)
        # Django would offer the numbers of every campaign's sessions.
        sessions = Session.objects.filter(campaign__in=campaigns_run(request))
        self.lookup_choices = sessions.distinct().order_by("number").values_list("number", flat=True)
        self.title, self.empty_value_display = "session", SafeString("Before the records")


BY_SESSION = ("session__number", SessionFilter)


class Listing(admin.ModelAdmin[_M]):
    """A list that can only be read."""

    heading: str
    when_empty = "Nothing has been played yet. What you log at the table is listed here."

    actions = None
    list_per_page = 50
    show_facets = ShowFacets.NEVER
    show_full_result_count = False

    # The site lets in only a device that runs a campaign, and `get_queryset` keeps to its own.
    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: _M | None = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: _M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: _M | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        """Without Django's own history, which would be empty: the journal keeps it."""
        return [url for url in super().get_urls() if not (url.name or "").endswith("_history")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[_M]:
        rows = super().get_queryset(request).filter(campaign__in=campaigns_run(request))
        return rows.filter(voided=False) if issubclass(self.model, Fact) else rows

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        if chosen_campaign(request) == ALL and _campaigns_on_show(request).count() > 1:
            return [*self.list_display, "campaign"]
        return list(self.list_display)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[_M], search_term: str
    ) -> tuple[QuerySet[_M], bool]:
        """Also tries the term as names are keyed, so that case and accents never matter."""
        if len(search_term) > _LONGEST_SEARCH:
            messages.warning(request, f"Only the first {_LONGEST_SEARCH} characters were searched for.")
        queryset = queryset.filter(campaign__in=_campaigns_on_show(request))
        typed, _ = super().get_search_results(request, queryset, search_term[:_LONGEST_SEARCH])
        keyed, _ = super().get_search_results(request, queryset, name_key(search_term)[:_LONGEST_SEARCH])
        return typed | keyed, False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        entries = Entry.objects.filter(campaign__in=campaigns_run(request))
        last = entries.filter(pk=request.session.get(LAST_ENTRY, 0)).first()
        filtered = bool(request.GET.keys() - {PARAMETER, SEARCH_VAR, ORDER_VAR, PAGE_VAR})
        context = {"title": self.heading, "last_entry": last, "filtered": filtered}
        return super().changelist_view(request, context)

    def change_view(
        self,
        request: HttpRequest,
        object_id: str,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row:
            admit(request, vars(row)["campaign_id"])
        context = {"title": self.heading, **(self.about_row(row) if row else {})}
        return super().change_view(request, object_id, form_url, context)

    def about_row(self, row: _M) -> dict[str, Any]:
        """More for the page of one row."""
        return {}

    @admin.display(description="When", ordering="session__date")
    def when(self, row: Happening) -> str:
        if row.session is None:
            return "Before the records began"
        if row.round is None:
            return f"After session {row.session.number}"
        return f"{row.session}, " + (f"round {row.round.number}" if row.round.number else "draft")


@register.simple_tag(takes_context=True)
def in_campaign(context: template.RequestContext) -> str:
    """The query that keeps a link on the campaign being shown."""
    return f"?{PARAMETER}={chosen_campaign(context.request)}"


@register.simple_tag(takes_context=True)
def campaign_shown(context: template.RequestContext) -> str:
    campaign_id = whole_number(chosen_campaign(context.request))
    campaign = campaigns_run(context.request).filter(pk=campaign_id or 0).first()
    return campaign.name if campaign else "All campaigns"
