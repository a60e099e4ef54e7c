"""What every open page asks, again and again: has anything changed?"""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.decorators import login_not_required
from django.db.models import CharField, Exists
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from league.models import Campaign, Device
from league.records.prepared import Blank, Prepared
from league.views.access import DEVICE_COOKIE, Role, campaign_mark, device_key
from league.views.reading import outside_one_moment

_REVISION = Prepared(
    lambda: Campaign.objects.filter(pk=Blank("campaign")).values_list(
        "revision", Exists(Device.objects.filter(campaign=Blank("campaign"), key=Blank("key", CharField())))
    )
)


@outside_one_moment
@login_not_required
@require_safe
def revision(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """One query for a phone and two for the owner, which is why it does without a door."""
    key = device_key(request.COOKIES.get(DEVICE_COOKIE, ""))
    found = next(iter(_REVISION.rows(campaign=campaign_id, key=key)), None)
    # Only the owner ever signs in, so the session is proof enough for one number.
    if not (found and found[1]) and SESSION_KEY not in request.session:
        # Django would delete a dead cookie, and with it a sign-in that another tab has made meanwhile.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return HttpResponse(status=403)
    if found is None:
        return HttpResponse(status=404)
    return JsonResponse({"revision": found[0], "mark": campaign_mark(campaign_id)})


vars(revision)["roles"] = {"GET": Role.SPECTATOR, "POST": Role.OWNER}
