"""Template filters for results."""

from django import template

from league.matches.views.unasked import unasked_results

register = template.Library()
register.filter(unasked_results)
