"""Appointing an organiser, and taking the role back from pages that are open."""

from tests.cast import Group


def test_a_phone_gains_the_role_and_its_open_admin_closes_when_it_is_taken_back(phone, player_phone):
    night = Group.with_cast().usual_night()
    ana = player_phone(night, "Ana")
    ana.more()
    phone.open(night.url("invite"))
    phone.tap("Organisers")
    phone.tap("Ana", within="#organisers")
    phone.sees("an organiser", within="#notices")
    phone.snap("appointed")
    ana.sees("Phones and TV")
    ana.snap("organisers-more")
    ana.open("/admin/")
    ana.snap("organisers-admin")
    ana.tap("Stickers")
    ana.sees("Merch")
    ana.snap("organisers-stickers")
    phone.tap("Ana", within="#organisers")
    ana.sees("not allowed")
    ana.does_not_see("Merch")
    ana.snap("taken-back")
