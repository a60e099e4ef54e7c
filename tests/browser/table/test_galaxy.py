import io

from pypdf import PdfReader

from tests.score_sheets.sheets import CASES, OPENING


def start(phone, group, *players):
    phone.open(group.url("galaxy"))
    for seat, name in enumerate(players, start=1):
        phone.type(f"Player {seat}", name)
    phone.snap("galaxy-start")
    phone.tap("Start game")


def enter_bout(phone, opponent, kind, **cards):
    phone.choose("opponent", opponent)
    phone.choose("kind", kind)
    for name, card in cards.items():
        phone.choose(f"card_{['Ana', 'Bo', 'Cy'].index(name)}", card)


def test_three_players_with_an_interrupt_and_an_undo(phone, group):
    start(phone, group, "Ana", "Bo", "Cy")
    enter_bout(phone, "Bo", "Speed", Ana="4>2", Bo="2>5")
    phone.sees("4 overcomes 2", within="#bout-preview")
    phone.snap("galaxy-bout")
    phone.tap("Save bout")
    phone.sees("safe: most cards down", within="#board")

    enter_bout(phone, "Cy", "Strength", Bo="2>4", Cy="V")
    phone.tap("Someone interrupts")
    phone.choose("interrupter", "Ana")
    phone.choose("target", "Bo")
    phone.does_not_see("V", within='[data-field="card_0"]')
    phone.choose("card_0", "5>2")
    phone.tap("Past games")
    phone.tap("Play")
    phone.sees("Ana’s card", within="[data-interrupt]")
    phone.sees("Ana takes a belt", within="#bout-preview")
    phone.snap("galaxy-interrupt")
    phone.tap("Save bout")
    phone.sees("Last: Ana interrupted and beat Bo")
    phone.does_not_see("V spent")
    phone.tap("Undo")
    phone.sees("Bo’s turn")
    phone.tap("Redo")

    phone.tap("Turn referee off")
    for value in (1, 1, 3):
        phone.choose("winner", "Cy")
        phone.choose("laid_1", value)
        phone.tap("Save bout")
    phone.sees("One card from a third pair: 3")
    phone.snap("galaxy-plain")
    phone.page.set_viewport_size({"width": 320, "height": 640})
    assert not phone.scrolls_sideways()
    phone.choose("winner", "Cy")
    phone.choose("laid_1", 3)
    phone.sees("This ends the game")
    phone.tap("Save bout")
    phone.sees("Cy\nWith 4 belts", within=".poster")
    phone.snap("galaxy-result")
    assert phone.page_loads == 1

    phone.tap("Past games")
    phone.sees("1 of 1", within="#all-bouts")
    phone.snap("galaxy-records")
    phone.open(group.url("galaxy-print", 1))
    phone.snap("galaxy-print")
    (page,) = PdfReader(io.BytesIO(phone.page.pdf())).pages
    assert "Ana interrupted and beat Bo" in page.extract_text()
    phone.open(group.url("galaxy-score"))
    phone.snap("galaxy-score")
    assert not phone.scrolls_sideways()


def test_several_sheets_go_in_one_by_one_until_a_bad_one(phone, group):
    sheets = {
        "night 10.yaml": OPENING.replace("Rex", "Rx").replace("03-14", "03-21").encode(),
        "night 2.yaml": OPENING.encode(),
        "night 1.yaml": (CASES / "galaxy/game-1.yaml").read_bytes(),
    }
    phone.open(group.url("settings"))
    phone.tap("Import")
    phone.tap("Score sheets")
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in sheets.items()]
    phone.page.locator("[type=file]").set_input_files(files)
    phone.page.wait_for_load_state()
    phone.tap("Import")
    phone.sees("Stopped at sheet 3 of 3")
    for words in ("Imported game 1", "Imported session 1", "The nearest is “Rex”"):
        phone.sees(words, within="#attempts")
    phone.snap("sheets")
