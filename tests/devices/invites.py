from django.urls import reverse

from league.devices.actions import standing_invite


def join_link(campaign):
    return reverse("join", args=[standing_invite(campaign, "player").code])


def watch_link(campaign):
    return reverse("watch", args=[standing_invite(campaign, "spectator").code])
