"""Card text that is left to the table."""

from collections.abc import Container

from league.assistant.effects.coverage import coverage_of
from league.assistant.match_reading import Reading
from league.records.cards.parts import CardPart
from league.rules.effects.reading import stored_effects
from league.rules.effects.vocabulary import Stage


def left_to_the_table(reading: Reading, stages: Container[Stage] = tuple(Stage)) -> list[CardPart]:
    """A reminder says when its text matters. Text with none, or on a played plot card, may matter at any."""
    found = reading.resolution
    reminders = (line for line in found.lines if line.effect.reminds and line.effect.stage in stages)
    due = {line.source.key for line in reminders if line.status not in ("spent", "off")}
    state = found.state
    sources = (
        *(source for corner in state.corners.values() for source in corner.sources),
        *state.setting.event.sources,
        *state.setting.territories,
        *(plot for plot in state.setting.plots if plot.key in reading.choices.on),
    )
    parts = ((source.key, reading.parts[source.key]) for source in sources)
    return [
        part
        for key, part in parts
        if part.text and coverage_of(part) != "fully"
        if key in due or part.plot or not any(effect.reminds for effect in stored_effects(part.effects))
    ]
