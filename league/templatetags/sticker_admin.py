"""Keeps the admin's links on the campaign that it is showing."""

from django import template

from league.admin.campaigns import PARAMETER, chosen_campaign
from league.models import Campaign
from league.views.doors import whole_number

register = template.Library()


@register.simple_tag(takes_context=True)
def in_campaign(context: template.RequestContext) -> str:
    return f"?{PARAMETER}={chosen_campaign(context.request)}"


@register.simple_tag(takes_context=True)
def campaign_shown(context: template.RequestContext) -> str:
    campaign = Campaign.objects.filter(pk=whole_number(chosen_campaign(context.request)) or 0).first()
    return campaign.name if campaign else "All campaigns"
