"""The admin shows one campaign at a time, unless all are asked for."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from league.models import Campaign, Entry
from league.records.order import NameOrder
from league.views.doors import whole_number

# As Django's own filter names it.
PARAMETER = "campaign__id__exact"
ALL = "all"


def chosen_campaign(request: HttpRequest) -> str:
    """An id, or ALL. With none in the address, the campaign that was last changed."""
    came_from = QueryDict(request.GET.get("_changelist_filters", ""))
    asked = request.GET.get(PARAMETER) or came_from.get(PARAMETER) or ""
    if asked == ALL or whole_number(asked):
        return asked
    if visit := vars(request).get("visit"):
        return str(visit.campaign.pk)
    changed = (
        Entry.objects.filter(campaign__archived=False).order_by("-id").values_list("campaign", flat=True)
    )
    return str(changed.first() or ALL)


class CampaignFilter(admin.SimpleListFilter):
    title = "campaign"
    parameter_name = PARAMETER

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.used_parameters[PARAMETER] = chosen_campaign(request)
        campaigns = [(str(campaign.pk), campaign.name) for campaign in Campaign.objects.order_by(NameOrder())]
        return [*campaigns, (ALL, "All campaigns")] if len(campaigns) > 1 else []

    def choices(self, changelist: Any) -> Iterator[Any]:
        """Without Django's own "All", which is the address with no campaign in it."""
        _, *campaigns = super().choices(changelist)
        yield from campaigns

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == ALL else queryset.filter(campaign=self.value())
