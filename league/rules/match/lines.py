"""Each effect in a match, for the corner or player that it is tried for."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import Literal

from league.rules.effects.sentences import Clause, Effect
from league.rules.effects.vocabulary import AFTER_THE_ROLL, Stage
from league.rules.match.known import Pick, Setting, Source
from league.sides import SIDES

# "open" can be used, "asked" waits on a question, and "off" was switched off by hand.
Status = Literal["idle", "applied", "open", "asked", "spent", "off"]


@dataclass(eq=False)
class Line:
    key: str
    source: Source
    tag: str
    effect: Effect
    # The corner that `you` means. Blank for a player with none, or an effect that is tried once.
    side: str
    player: int | None
    is_plot: bool = False
    status: Status = "idle"
    pick: Pick = field(default_factory=Pick)
    # The tests that the records could not answer.
    unknown: list[Clause] = field(default_factory=list)
    # Without the dice, nobody knows whether the match reached its moment.
    may_not_have_come_up: bool = False
    # Each action that was carried out, with the corners that it named.
    done: list[tuple[Clause, tuple[str, ...]]] = field(default_factory=list)

    @property
    def optional(self) -> bool:
        return self.is_plot or self.effect.optional

    @property
    def is_bystander(self) -> bool:
        return self.player is not None and not self.side

    def is_offered_in(self, stages: Container[Stage]) -> bool:
        """A plot card is played whole, so only at its first effect's moment."""
        if self.status not in ("open", "asked", "spent") or self.effect.offered_at not in stages:
            return False
        if not self.is_plot:
            return True
        return not self.effect.only_reminds and first_stage(self.source.effects) in stages

    @property
    def answers_the_roll(self) -> bool:
        """Real dice are entered as they finally lie, so a forced reroll is not asked about."""
        is_forced_reroll = self.status == "asked" and self.effect.offered_at is Stage.REROLL
        return self.is_offered_in(AFTER_THE_ROLL) and not is_forced_reroll


def first_stage(effects: Iterable[Effect]) -> Stage | None:
    """When a plot card with these effects is played. None if they do nothing but remind."""
    stages = [effect.offered_at for effect in effects if not effect.only_reminds]
    return min(stages, default=None)


def lines_of(setting: Setting) -> list[Line]:
    """In the order that payments are made."""
    lines = []
    for side in SIDES:
        wrestler = setting.wrestler(side)
        for source in wrestler.sources:
            for tag, effect in source.tagged_effects.items():
                lines.append(Line(f"{source.key}.{tag}", source, tag, effect, side, wrestler.player))
    for side in SIDES:
        for source in setting.event.sources:
            lines += _event_lines(source, side, setting.wrestler(side).player)
    for source in setting.territory_sources:
        side = setting.side_of(source.player)
        for tag, effect in source.tagged_effects.items():
            lines.append(Line(f"{source.key}.{tag}", source, tag, effect, side, source.player))
    for source in setting.plots:
        side = setting.side_of(source.player)
        for tag, effect in source.tagged_effects.items():
            # A plot card is played whole, so its lines share one key.
            lines.append(Line(source.key, source, tag, effect, side, source.player, is_plot=True))
    return lines


def _event_lines(source: Source, side: str, player: int) -> Iterable[Line]:
    for tag, effect in source.tagged_effects.items():
        # One with a price is offered to each corner, since somebody has to pay it.
        if effect.names_a_corner or effect.cost:
            yield Line(f"{source.key}.{tag}.{side}", source, tag, effect, side, player)
        elif side == "red":
            yield Line(f"{source.key}.{tag}", source, tag, effect, "", None)
