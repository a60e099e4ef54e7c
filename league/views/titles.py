"""Title histories."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.models import Belt, Campaign
from league.records.box import load_box
from league.records.lineage import load_lineages
from league.records.timeline import timeline
from league.views.doors import door


@door()
def titles(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    lineages = load_lineages(campaign, load_box(campaign, stickers=False))
    return render(request, "titles.html", {"lineages": sorted(lineages, key=lambda line: line.belt.retired)})


@door()
def title(request: HttpRequest, campaign: Campaign, belt_id: int) -> HttpResponse:
    belt = get_object_or_404(Belt.live, campaign=campaign, pk=belt_id)
    [lineage] = load_lineages(campaign, load_box(campaign, stickers=False), belt=belt)
    return render(
        request, "title.html", {"lineage": lineage, "bars": timeline(lineage), "totals": lineage.totals()}
    )
