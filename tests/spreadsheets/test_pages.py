import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from league.campaigns.actions import rename_campaign
from league.models import Entry


def hidden_fields(page, form="form"):
    markup = page.text.partition(f'<form id="{form}"')[2].partition("</form>")[0]
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', markup))


def test_pasted_rows_are_previewed_and_then_imported_once(group, owner_client):
    url = group.url("spreadsheet", "titles")
    preview = owner_client.post(url, {"title": "World", "rows": "Name\tDate\r\nGus <b>\tsoon"})
    assert "World: Gus &lt;b&gt;, soon" in preview.text and "kept as text" in preview.text
    assert group.champion("World") is None

    for _ in range(2):
        owner_client.post(url, hidden_fields(preview))
    assert group.champion("World") == "Gus <b>"
    assert Entry.objects.filter(kind="import").count() == 1


def test_going_back_from_a_preview_keeps_the_pasted_rows(group, owner_client):
    url = group.url("spreadsheet", "plots")
    preview = owner_client.post(url, {"rows": "name\nHeist"})
    assert "name\nHeist</textarea>" in owner_client.post(url, hidden_fields(preview, "amend")).text


def test_a_refusal_names_its_cause_and_keeps_the_pasted_rows(group, owner_client):
    url = group.url("spreadsheet", "events")
    page = owner_client.post(url, {"rows": "name\tpayout\nFair\t1-Mar"})
    assert page.status_code == 422
    assert "Row 2, payout" in page.text and "Fair\t1-Mar</textarea>" in page.text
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

    again = owner_client.post(url, hidden_fields(preview) | {"column_2": "hometown"})
    assert "hometown “Erie”" in again.text
    assert not Entry.objects.filter(kind="import").exists()
    owner_client.post(url, hidden_fields(again) | {"column_1": "name", "column_2": "hometown"})
    assert group.card("Gus").hometown == "Erie"


def test_a_refused_file_is_kept_while_its_columns_are_chosen(group, owner_client):
    url = group.url("spreadsheet", "wrestlers")
    refused = owner_client.post(url, {"file": SimpleUploadedFile("a.csv", b"Erie,Gus\nAkron,Hal")})
    assert refused.status_code == 422
    choices = {"column_1": "hometown", "column_2": "name", "first_row": "row"}
    another = {"file": SimpleUploadedFile("b.csv", b"name,height\nIke,tall")}
    assert "New: Ike (height" in owner_client.post(url, hidden_fields(refused) | choices | another).text

    owner_client.post(url, hidden_fields(owner_client.post(url, hidden_fields(refused) | choices)))
    assert (group.card("Gus").hometown, group.card("Hal").hometown) == ("Erie", "Akron")


def test_the_clipboards_html_counts_only_while_the_box_is_as_pasted(group, owner_client):
    url = group.url("spreadsheet", "wrestlers")
    pasted = {"rows": "Name\r\nGus", "html_text": "Name\nGus", "html": "<tr><th>Name<tr><td>Hal"}
    preview = owner_client.post(url, pasted)
    assert "New: Hal" in preview.text
    back = owner_client.post(url, hidden_fields(preview, "amend"))
    assert html.unescape(hidden_fields(back)["html"]) == pasted["html"]
    assert "New: Gust" in owner_client.post(url, pasted | {"rows": "Name\r\nGust"}).text
