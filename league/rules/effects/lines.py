"""Each effect in a match, for the corner or player that it is tried for."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from league.rules.effects.sentences import Clause, Effect
from league.rules.effects.setting import Setting, Source
from league.sides import SIDES

# "open" can be used, "asked" waits on a question, and "off" was switched off by hand.
Status = Literal["idle", "applied", "open", "asked", "spent", "off"]


@dataclass(eq=False)
class Line:
    key: str
    source: Source
    tag: str
    effect: Effect
    # The corner that `you` means. Blank for a player with none, and for an event's effect that is tried once.
    side: str
    player: int | None
    is_plot: bool = False
    status: Status = "idle"
    # The tests that the records could not answer.
    unknown: list[Clause] = field(default_factory=list)
    # Each action that was carried out, with the corners that it named.
    done: list[tuple[Clause, tuple[str, ...]]] = field(default_factory=list)

    @property
    def optional(self) -> bool:
        return self.is_plot or self.effect.optional

    @property
    def is_bystander(self) -> bool:
        return self.player is not None and not self.side


def lines_of(setting: Setting) -> list[Line]:
    """In the order that payments are made."""
    wrestlers = (
        Line(f"{source.key}.{tag}", source, tag, effect, side, setting.wrestler(side).player)
        for side in SIDES
        for source in setting.wrestler(side).sources
        for tag, effect in zip(source.tags, source.effects, strict=True)
    )
    held = (
        Line(
            # A plot card is played whole.
            key=source.key if is_plot else f"{source.key}.{tag}",
            source=source,
            tag=tag,
            effect=effect,
            side=setting.side_of(source.player),
            player=source.player,
            is_plot=is_plot,
        )
        for is_plot, sources in ((False, setting.territories), (True, setting.plots))
        for source in sources
        for tag, effect in zip(source.tags, source.effects, strict=True)
    )
    return [*wrestlers, *_event_lines(setting), *held]


def _event_lines(setting: Setting) -> Iterator[Line]:
    for side in SIDES:
        for source in setting.event.sources:
            for tag, effect in zip(source.tags, source.effects, strict=True):
                # One with a price is offered to each corner, since somebody has to pay it.
                if effect.names_a_corner or effect.cost:
                    yield Line(
                        f"{source.key}.{tag}.{side}", source, tag, effect, side, setting.wrestler(side).player
                    )
                elif side == SIDES[0]:
                    yield Line(f"{source.key}.{tag}", source, tag, effect, "", None)
