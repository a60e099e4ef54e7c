from django.urls import URLPattern, URLResolver, path

from league.views.phones import big_screen, home_screen, invites, joining, live, typed_invites

site: list[URLPattern | URLResolver] = [
    path("join/", typed_invites.typed_invite, name="typed-invite"),
    path("join/<str:code>/", joining.join, name="join"),
    path("watch/<str:code>/", joining.watch, name="watch"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
]
campaign: list[URLPattern | URLResolver] = [
    path("invite/", invites.invite, name="invite"),
    path("invite/renew/", invites.renew, name="invite-renew"),
    path("devices/<int:device_id>/remove/", invites.remove, name="device-remove"),
    path("devices/this/", joining.this_device, name="this-device"),
    path("revision/", live.revision, name="revision"),
    path("screen/", big_screen.big_screen, name="big-screen"),
]
