"""What the table shows of its phones."""

from typing import Any

from django import template

from league.devices.views.seat_moves import moves_to_show

register = template.Library()


@register.inclusion_tag("devices/seat_moves.html", takes_context=True)
def seat_moves(context: template.RequestContext) -> dict[str, Any]:
    here = context.request.path if context.request.method == "GET" else ""
    return {"moves": moves_to_show(context.request), "campaign": context["campaign"], "here": here}
