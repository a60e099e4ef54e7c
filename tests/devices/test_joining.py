import re
from urllib.parse import unquote

import pytest
import segno
from django.test import Client

from league.campaigns.actions import delete_campaign
from league.models import Device, Entry, Invite, Player
from league.web.access import DEVICE_COOKIE, Role
from tests.cast import Group
from tests.devices.invites import join_link, watch_link
from tests.web.markup import squeezed


def visit(client, group):
    return client.get(group.url("settings")).context["visit"]


def is_in(client, group):
    return client.get(group.url("settings")).status_code == 200


def test_a_player_taps_their_name_and_their_entries_carry_it(night, player_client):
    bo = player_client(night, "Bo")
    bo.post(night.url("next-round"))
    assert (visit(bo, night).role, visit(bo, night).player_id) == (Role.PLAYER, night.player("Bo").id)
    assert Entry.objects.latest("id").author == "Bo"


def test_a_phone_stays_in_between_game_nights(night, player_client):
    bo = player_client(night, "Bo")
    cookie = bo.cookies[DEVICE_COOKIE]
    assert cookie["max-age"] > 365 * 24 * 60 * 60
    assert cookie["httponly"]
    assert cookie.value != Device.objects.get().key
    assert bo.get("/")["Location"] == night.url("table")


def test_a_newcomer_types_a_name_which_stays_text(group, client):
    name = '<b>Dee</b> "🤼" שלום'
    assert "Tap your name, or type it." in client.post(join_link(group.campaign), {"name": " "}).text
    assert "200 characters at most" in client.post(join_link(group.campaign), {"name": "x" * 201}).text
    page = client.post(join_link(group.campaign), {"name": name}, follow=True).text
    assert Player.live.get().name == name
    assert "<b>Dee" not in page + client.get(join_link(group.campaign)).text


def test_scanning_again_reclaims_the_seat_once_another_player_agrees(night, player_client):
    before, ana = player_client(night, "Bo"), player_client(night, "Ana")
    assert "Move the seat to this phone" in Client().get(join_link(night.campaign)).text
    after = player_client(night, "bo")
    assert visit(after, night).player_id == night.player("Bo").id
    ana.post(night.url("seat-move", visit(after, night).device_id), {"agree": "yes"})
    assert (is_in(before, night), is_in(ana, night)) == (False, True)


def test_a_wrong_tap_is_put_right_by_tapping_again(night, player_client):
    phone = player_client(night, "Bo")
    phone.post(join_link(night.campaign), {"player": "Cy"})
    assert Device.objects.get().player.name == visit(phone, night).author == "Cy"


def test_the_owner_can_take_a_seat_and_stays_the_owner(night, owner_client):
    owner_client.post(join_link(night.campaign), {"player": "Ana"})
    seated = visit(owner_client, night)
    assert (seated.role, seated.author, seated.player_id) == (Role.OWNER, "Ana", night.player("Ana").id)


def test_a_phone_follows_its_player_through_a_restart_of_the_night_and_a_merge(group, player_client):
    session = group.start("Ana", "Bob")
    phone = player_client(group, "Bob")
    group.undo(session.entry)
    group.start("Ana", "Bob")
    assert visit(phone, group).player_id == group.player("Bob").id
    bo = group.add("players", "Bo")
    Player.live.filter(name="Bob").update(merged_into=bo)
    assert (visit(phone, group).player_id, visit(phone, group).author) == (bo.pk, "Bo")


def test_one_phone_can_be_in_two_campaigns(night, player_client):
    other, phone = Group.with_cast("Tuesday"), player_client(night, "Bo")
    phone.get(watch_link(other.campaign))
    assert (visit(phone, night).role, visit(phone, other).role) == (Role.PLAYER, Role.SPECTATOR)
    assert all(name in phone.get("/").text for name in ("Friday", "Tuesday"))
    phone.post(other.url("this-device"))
    assert (is_in(phone, night), is_in(phone, other)) == (True, False)


def test_a_new_invite_stops_the_old_one_and_keeps_who_is_in(night, owner_client, player_client):
    bo, old = player_client(night, "Bo"), join_link(night.campaign)
    owner_client.post(night.url("invite-renew"), {"kind": "player"})
    assert "no longer works" in Client().post(old, {"player": "Cy"}).text
    assert is_in(bo, night)
    assert Device.objects.count() == 1


def test_revoking_the_spectator_link_puts_out_spectators_only(
    night, owner_client, player_client, spectator_client
):
    bo, tv, old = player_client(night, "Bo"), spectator_client(night), watch_link(night.campaign)
    bo.get(old)
    owner_client.post(night.url("invite-renew"), {"kind": "spectator"})
    assert tv.get(old).status_code == 403
    assert (is_in(bo, night), is_in(tv, night)) == (True, False)


def test_the_spectator_link_takes_no_seat(night, client):
    assert (
        client.post(watch_link(night.campaign).replace("watch", "join"), {"player": "Bo"}).status_code == 403
    )


def test_the_owner_removes_a_device(night, owner_client, player_client):
    bo, other = player_client(night, "Bo"), Group.with_cast("Tuesday")
    device = Device.objects.get()
    assert "out already" in owner_client.post(other.url("device-remove", device.pk), follow=True).text
    assert is_in(bo, night)
    owner_client.post(night.url("device-remove", device.pk))
    assert not is_in(bo, night)
    assert bo.get(night.url("revision")).status_code == 403


def test_deleting_a_campaign_takes_its_invites_and_devices(night, player_client):
    player_client(night, "Bo")
    delete_campaign(night.campaign, typed_name="Friday")
    assert (Invite.objects.count(), Device.objects.count()) == (0, 0)


def test_without_lan_the_invite_page_says_how_to_turn_it_on(group, owner_client):
    page = owner_client.get(group.url("invite")).text
    assert all(words in page for words in ("ringside --lan", "Firewall", "Guest Wi-Fi"))
    assert "QR code" not in page


@pytest.mark.parametrize(
    ("asked", "shown"),
    [("", "192.168.1.20"), ("http://172.17.0.1:8123", "172.17.0.1"), ("http://x.example", "192.168.1.20")],
)
def test_with_lan_the_invite_page_shows_a_code_for_this_computer(asked, shown, group, owner_client, lan):
    page = owner_client.get(group.url("invite"), {"at": asked}).text
    link = f"http://{shown}:8123{join_link(group.campaign)}"
    drawn = re.search(r" d='([^']+)'/></svg>", unquote(segno.make(link).svg_data_uri(border=4)).strip())[1]
    assert link in page
    assert drawn in unquote(page)


def test_the_manifest_needs_no_sign_in_and_its_icons_are_there(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(b"PNG" in next(client.get(icon["src"]).streaming_content) for icon in icons)


def test_a_newcomer_with_a_taken_name_is_asked_before_anyone_is_signed_out(night, player_client, client):
    bo, link = player_client(night, "Bo"), join_link(night.campaign)
    assert "already plays here, on another phone" in client.post(link, {"name": "BO"}).text
    assert (is_in(bo, night), is_in(client, night)) == (True, False)
    client.post(link, {"name": "Bo K"})
    assert (visit(bo, night).author, visit(client, night).author) == ("Bo", "Bo K")


def test_a_newcomer_is_asked_about_the_name_of_a_player_with_no_phone(night, client):
    link, sent = join_link(night.campaign), {"name": "Cy", "free": night.player("Cy").id}
    assert "already plays here. Is that you?" in squeezed(client.post(link, sent).text)
    client.post(link, sent | {"player": "Cy"})
    assert visit(client, night).author == "Cy"


def test_a_seat_taken_since_the_page_was_shown_is_asked_about(night, player_client, client):
    link, free = join_link(night.campaign), f'name="free" value="{night.player("Bo").id}"'
    assert free in client.get(link).text
    bo = player_client(night, "Bo")
    asked = client.post(link, {"player": "Bo", "free": night.player("Bo").id}).text
    assert ("Moves the seat to this phone" in asked, free in asked, is_in(bo, night)) == (True, False, True)
