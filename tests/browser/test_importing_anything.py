import pytest

from league.models import Campaign


def hand_over(phone, name, data):
    phone.more("Import")
    phone.page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": data})
    phone.tap("Import", within=".dock")


@pytest.mark.sweep
def test_a_file_outlasts_the_question_about_it(phone, group):
    phone.open(group.url("table"))
    hand_over(phone, "names.txt", b"Gala Two\nBrawl")
    phone.sees("What is in it?")
    phone.tap("Back")
    assert phone.page.locator("[type=file]").input_value() == ""
    hand_over(phone, "names.txt", b"Gala Two\nBrawl")
    phone.tap("Events")
    phone.tap("Import", within=".dock")
    assert group.card("Brawl").kind == "event"

    hand_over(phone, "copy", phone.page.request.get(group.url("backup")).body())
    phone.tap("Keep both")
    phone.sees("Restored")
    assert Campaign.objects.count() == 2
