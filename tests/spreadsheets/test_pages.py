from django.core.files.uploadedfile import SimpleUploadedFile

from league.campaigns.actions import rename_campaign
from league.models import Card, Entry
from tests.spreadsheets.previews import fields_of, tap


def test_pasted_rows_are_previewed_and_then_imported_once(group, owner_client):
    url = group.url("spreadsheet", "titles")
    preview = owner_client.post(url, {"title": "World", "rows": "Name\tDate\r\nGus <b>\tc. 1991"})
    assert "World: Gus &lt;b&gt;, c. 1991" in preview.text and "Gus &lt;b&gt; is champion" in preview.text
    assert group.champion("World") is None

    for _ in range(2):
        owner_client.post(url, fields_of(preview))
    assert group.champion("World") == "Gus <b>"
    assert Entry.objects.filter(kind="import").count() == 1


def test_going_back_from_a_preview_keeps_the_pasted_rows(group, owner_client):
    url = group.url("spreadsheet", "plots")
    preview = owner_client.post(url, {"rows": "name\nHeist"})
    assert "name\nHeist</textarea>" in tap(preview, "Back").text


def test_a_refusal_names_its_cause_and_keeps_the_pasted_rows(group, owner_client):
    url = group.url("spreadsheet", "events")
    page = owner_client.post(url, {"rows": "name\tpayout\nFair\t1-Mar"})
    assert page.status_code == 422
    assert "Row 2, payout" in page.text and "Fair\t1-Mar</textarea>" in tap(page, "Back").text
    assert "Choose a file" in owner_client.post(url, {}).text
    assert "did not arrive whole" in owner_client.post(url, {"previewed": "é"}).text
    assert (
        "5 MB. Split" in owner_client.post(url, {"file": SimpleUploadedFile("a.csv", bytes(6_000_000))}).text
    )


def test_downloads_open_in_excel_whatever_the_campaign_is_called(group, owner_client):
    rename_campaign(group.stamp(), name='Ü "x"; 😀')
    export = owner_client.get(group.url("spreadsheet-export", "plots"))
    assert export.content.startswith(b"\xef\xbb\xbfname,text,copies\nFine,,1")
    assert export["Content-Disposition"] == "attachment; filename*=utf-8''%C3%BC-x-plots.csv"
    assert "Example Brawl" in owner_client.get(group.url("spreadsheet-template", "events")).text


def test_a_column_changed_in_the_preview_is_previewed_before_it_is_imported(group, owner_client):
    url = group.url("spreadsheet", "wrestlers")
    preview = owner_client.post(url, {"file": SimpleUploadedFile("a.csv", b"Name,Turf\nGus,Erie")})
    assert '<option value="name" selected>' in preview.text and "<bdi>Gus</bdi>" in preview.text

    again = tap(preview, "Import", {"set:column:2": "hometown"})
    assert "hometown “Erie”" in again.text
    assert not Entry.objects.filter(kind="import").exists()
    tap(again, "Import")
    assert group.card("Gus").hometown == "Erie"


def test_a_table_with_no_header_is_asked_about_and_an_answer_can_be_taken_back(group, owner_client):
    url = group.url("spreadsheet", "wrestlers")
    page = owner_client.post(url, {"file": SimpleUploadedFile("a.csv", b"Erie,Gus\nAkron,Hal")})
    assert page.status_code == 422 and "<select" not in page.text
    page = tap(tap(page, "It is a header"), "Take back the last answer")
    page = tap(tap(page, "It is a row like the rest"), "Column 2: “Gus”")
    tap(tap(page, "Import", {"set:column:1": "hometown"}), "Import")
    assert (group.card("Gus").hometown, group.card("Hal").hometown) == ("Erie", "Akron")


def test_a_cell_is_put_right_where_it_is_refused_and_any_other_by_its_row(group, owner_client):
    rows = 'name,payout,text\nFair,1-Mar,\nFete,2/1,"Two\nlines"\nOops,2/1,'
    page = owner_client.post(group.url("spreadsheet", "events"), {"rows": rows})
    page = tap(page, "Preview again", {"set:cell:2:payout": "3/1"})
    page = tap(tap(page, "3 Name"), "Preview again", {"set:cell:3:name": "Big Fete"})
    tap(tap(tap(page, "4 Name"), "Leave the row out"), "Import")
    assert (group.card("Fair").payout, group.card("Big Fete").text) == ("3/1", "Two\nlines")
    assert not Card.live.filter(name__in=["Fete", "Oops"]).exists()


def test_a_belt_and_the_right_kind_of_table_are_one_tap_each(group, owner_client):
    url = group.url("spreadsheet", "wrestlers")
    page = owner_client.post(url, {"rows": "Champion,Date\nRex,1991"})
    tap(tap(tap(page, "Import it as titles"), "World"), "Import")
    assert group.champion("World") == "Rex"


def test_one_tap_answers_many_questions_of_a_kind(group, owner_client):
    rows = "champion,days\nRex,some\nOx,4\nKid,lots\nDoc,5\nRex,few\nOx,6\nKid,7"
    page = owner_client.post(group.url("spreadsheet", "titles"), {"rows": rows, "title": "World"})
    tap(tap(page, "Keep all these as written"), "Import")
    assert group.lineage("World").reigns[2].note == "(Days: lots)"


def test_a_file_that_cannot_be_decoded_is_shown_in_each_encoding(group, owner_client):
    file = SimpleUploadedFile("a.csv", "name,city\nИван Грозный,Москва\nМедведь,Казань\n".encode("cp1251"))
    page = owner_client.post(group.url("spreadsheet", "wrestlers"), {"file": file})
    tap(tap(page, "Cyrillic: Иван Грозный"), "Import")
    assert group.card("Медведь").hometown == "Казань"


def test_the_clipboards_html_counts_only_while_the_box_is_as_pasted(group, owner_client):
    url = group.url("spreadsheet", "wrestlers")
    pasted = {"rows": "Name\r\nGus", "html_text": "Name\nGus", "html": "<tr><th>Name<tr><td>Hal"}
    preview = owner_client.post(url, pasted)
    assert "New: Hal" in preview.text
    back = tap(preview, "Back")
    assert fields_of(back)["html"] == pasted["html"]
    assert "New: Gust" in owner_client.post(url, pasted | {"rows": "Name\r\nGust"}).text
