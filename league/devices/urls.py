from django.urls import path

from league.devices.views import invites, joining, live, new_address, seat_moves, sign_in

site = [
    path("join/", joining.typed_invite, name="typed-invite"),
    path("join/<str:code>/", joining.join, name="join"),
    path("watch/<str:code>/", joining.watch, name="watch"),
    path("waiting/", new_address.waiting, name="waiting"),
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-in/<str:token>/", sign_in.owner_link, name="owner-link"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("password/", sign_in.password, name="password"),
]
campaign = [
    path("invite/", invites.invite, name="invite"),
    path("invite/renew/", invites.renew, name="invite-renew"),
    path("devices/<int:device_id>/remove/", invites.remove, name="device-remove"),
    path("devices/<int:device_id>/move/", seat_moves.answer, name="seat-move"),
    path("devices/<int:device_id>/organiser/", invites.organiser, name="organiser"),
    path("devices/this/", joining.this_device, name="this-device"),
    path("revision/", live.revision, name="revision"),
]
