"""The spaces on cards. Each is named after the kind of sticker that fills it."""

WRESTLER_SPACES = ("ability", "persona", "item")

# By kind of card. An event or a territory has no other kind of space.
USUAL_SPACE = {"wrestler": "ability", "event": "venue", "territory": "business"}
