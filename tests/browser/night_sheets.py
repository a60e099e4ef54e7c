"""The offline notepad, filled in by thumb or by keyboard."""

import re

from playwright.sync_api import expect

STORED = "Object.keys(localStorage).filter((key) => key.startsWith('ringside-night:')).length"


def box(phone, label):
    return phone.page.get_by_label(label, exact=True)


def open_sheet(phone, address):
    phone.open(address)
    expect(box(phone, "Player 1: Player")).to_be_visible()
    return phone


def pick(phone, *tiles):
    for tile in tiles:
        phone.tap(tile, within="#picker")


def fill(phone, label, *tiles):
    """Taps a box, and then these in the picker, which has to close by itself or be told to."""
    phone.press(box(phone, label))
    pick(phone, *tiles)
    expect(phone.page.locator("#picker")).to_be_hidden()


def add(phone, round_number, *tiles):
    phone.press(phone.page.locator(f'[data-add-to="{round_number - 1}"]'))
    pick(phone, *tiles)


def row_menu(phone, where, action):
    phone.press(box(phone, f"{where}: more, move or remove"))
    pick(phone, action)


def one_match(phone):
    """Rex beats Ox, with no draft and no purses."""
    fill(phone, "Player 1: Player", "Ana", "Bo", "Close")
    fill(phone, "Round 1, row 1: Winner", "Rex", "Ana", "Skip", "Ox", "Bo", "Close")


def keys(phone, text):
    """A slash is Enter, and spaces and line breaks are only for the reader."""
    phone.page.keyboard.type(re.sub(r"\s", "", text).replace("/", "\n"))


def save(phone):
    phone.tap("Preview and save")
    phone.tap("Save the night")
    phone.sees("Saved as session", within="#answer")
