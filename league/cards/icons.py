"""The icons that a skill can have."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.names import name_key

# Outlines on a grid of 24. Campaigns and card sets store the names, and skills are listed in this order.
ICONS = {
    "dumbbell": "M0 10.5h1.5V8H4V4.5h4v6h8v-6h4V8h2.5v2.5H24v3h-1.5V16H20v3.5h-4v-6H8v6H4V16H1.5v-2.5H0z",
    "bolt": "M9 1h9l-4 8h6.5L7 23l3-10H4.5z",
    "wing": (
        "M23 2C13 3 6 6 3.5 12 2.3 15 1.5 18 1 22c2-2.5 4-3.7 7-4 3-.3 5.5-1 7-3l-4-.5"
        "c4-.5 7-1.7 8.5-4.5H15c4.5-1.2 7-3.5 8-8z"
    ),
    "fist": (
        "M2.5 5a2 2 0 0 1 4 0v4.5h-4zM7.5 3.5a2 2 0 0 1 4 0v6h-4zM12.5 3.5a2 2 0 0 1 4 0v6h-4z"
        "M17.5 5a2 2 0 0 1 4 0v6.5h-4zM2.5 10.5H14a1.75 1.75 0 0 1 0 3.5H8v1h6"
        "a2.8 2.8 0 0 0 2.8-2.5h4.7V15L17 19.5V23H7v-3.5L2.5 16z"
    ),
    "cog": (
        "M9.9 4.3 10.3 1.1h3.4l.4 3.2 1.9.8 2.5-2 2.4 2.4-2 2.5.8 1.9 3.2.4v3.4"
        "l-3.2.4-.8 1.9 2 2.5-2.4 2.4-2.5-2-1.9.8-.4 3.2h-3.4l-.4-3.2-1.9-.8-2.5 2"
        "-2.4-2.4 2-2.5-.8-1.9-3.2-.4v-3.4l3.2-.4.8-1.9-2-2.5 2.4-2.4 2.5 2z"
        "M12 8.5a3.5 3.5 0 0 0 0 7 3.5 3.5 0 0 0 0-7z"
    ),
    "star": "M12 1 15.2 8.2 23 9l-5.8 5.3 1.6 7.7L12 18.1 5.2 22l1.6-7.7L1 9l7.8-.8z",
    "flame": (
        "M11 .5c5 3 6 6.5 5.5 10 1.2-.7 2-1.8 2.3-3C23 14 20.5 23 12 23 4 23 1.5 15.5 5.5 10"
        " 8 6.6 11.5 5 11 .5zM12 13c-4 4-3.5 8 0 8s4-4 0-8z"
    ),
    "heart": "M12 22C5 17 1.5 13 1.5 8.5a5.6 5.6 0 0 1 10.5-2.7 5.6 5.6 0 0 1 10.5 2.7C22.5 13 19 17 12 22z",
    "shield": "M12 1c3 2 6 3 9.5 3v7c0 6-4 10-9.5 12-5.5-2-9.5-6-9.5-12V4C6 4 9 3 12 1z",
    "skull": (
        "M12 1c6 0 10 4 10 9.5 0 3-1.5 5.5-4 7V23h-3v-3h-1.5v3h-3v-3H9v3H6v-5.5c-2.5-1.5-4-4-4-7"
        "C2 5 6 1 12 1zM8 8.5a2.6 2.6 0 1 0 .01 0zM16 8.5a2.6 2.6 0 1 0 .01 0zM12 14l-1.5 3h3z"
    ),
    "crown": "M1 5l6 5.5L12 2l5 8.5L23 5l-2.5 12h-17zM3.5 18.5h17V22h-17z",
    "chain": (
        "M6 6.5h7v3H6a2.5 2.5 0 0 0 0 5h2.5v3H6a5.5 5.5 0 0 1 0-11z"
        "M18 17.5h-7v-3h7a2.5 2.5 0 0 0 0-5h-2.5v-3H18a5.5 5.5 0 0 1 0 11zM7 10.7h10v2.6H7z"
    ),
    "microphone": (
        "M8 5a4 4 0 0 1 8 0v6a4 4 0 0 1-8 0zM4 10h2.2v1a5.8 5.8 0 0 0 11.6 0v-1H20v1"
        "a8 8 0 0 1-6.8 7.9V21H17v2.2H7V21h3.8v-2.1A8 8 0 0 1 4 11z"
    ),
    "eye": (
        "M0 12c3-5 7-8 12-8s9 3 12 8c-3 5-7 8-12 8s-9-3-12-8zM12 7a5 5 0 1 0 .01 0z"
        "M12 9.5a2.5 2.5 0 1 0 .01 0z"
    ),
    "ring": "M12 1.5a10.5 10.5 0 1 0 .01 0zM12 6.5a5.5 5.5 0 1 0 .01 0z",
    "triangle": "M12 2l11 19H1z",
    "diamond": "M12 .5 21.5 12 12 23.5 2.5 12z",
    "moon": "M11 1.5A10.6 10.6 0 1 0 22.5 14 8.5 8.5 0 0 1 11 1.5z",
}
# They suggest nothing, so they are the first to be given to a skill whose name is no guide.
_PLAIN = ("ring", "triangle", "diamond", "moon")
_SUGGESTED_BY = {
    "dumbbell": "power powerhouse strength strong muscle giant",
    "bolt": "speed fast quick quickness",
    "wing": "flying flyer flier aerial agility lucha",
    "fist": "brawling brawl brawler striking striker strike",
    "cog": "technical technique technician",
    "star": "charisma showmanship showman star",
    "flame": "hardcore fire fury",
    "heart": "heart stamina endurance face",
    "shield": "toughness tough defence defense resilience",
    "skull": "cheating dirty heel",
    "chain": "submission submissions grappling grappler",
    "microphone": "promo promos mic talking",
    "eye": "psychology cunning",
}


def icon_for(name: str, taken: set[str]) -> str:
    """For a skill that has been given none: one that suits its name, or else any that is free."""
    words = set(name_key(name).replace("-", " ").split())
    suited = [icon for icon, hints in _SUGGESTED_BY.items() if words.intersection(hints.split())]
    for icon in (*suited, *_PLAIN, *reversed(ICONS)):
        if icon not in taken:
            return icon
    return _PLAIN[0]


@cache
def icon_svg(icon: str) -> SafeString:
    """In the page itself, so that it takes the text's colour, prints and needs no server."""
    markup = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(markup, ICONS[icon])
