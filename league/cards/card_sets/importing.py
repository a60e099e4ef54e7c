"""Adding a card set's cards to a campaign, and updating those of the same name."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from league.cards.actions.cards import rely_on_skill_names, write_changes
from league.cards.actions.skills import write_icons
from league.cards.card_sets.reader import SET_DECKS, CardSet, SetCard
from league.cards.icons import icon_for
from league.cards.queries.decks import Deck, deck_of
from league.cards.skills import SkillList, load_skills
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.actions.long_work import all_or_nothing
from league.models import Campaign, Named
from league.names import match_key, name_key
from league.phrases import listed
from league.refusal import Refusal
from league.rules.effects.reading import check_count

# A whole box is far fewer, and is stored sooner than the campaign could be copied.
_LONG = 300


@dataclass
class Plan:
    # Not saved yet.
    new: list[Named] = field(default_factory=list)
    changes: list[tuple[SetCard, Named, dict[str, Any]]] = field(default_factory=list)
    # Every skill's icon afterwards. Empty if the list stays as it is.
    icons: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Imported:
    summary: str
    warnings: list[str]
    # One for each card added or changed.
    lines: list[str] = field(default_factory=list)
    # What came in, as it follows a verb. Blank if nothing did.
    contents: str = ""

    def tell(self, *, dry_run: bool) -> list[str]:
        """For a terminal. A dry run also lists the cards."""
        if dry_run and self.contents:
            return [f"Would import {self.contents}", *self.lines]
        return [self.summary]


def import_card_set(stamp: Stamp, card_set: CardSet) -> Imported:
    """One undoable journal entry, or none if the set changes nothing."""

    def work() -> Imported:
        plan = plan_import(stamp.campaign, card_set)
        warnings = [*card_set.warnings, *plan.warnings]
        if not (plan.new or plan.changes or plan.icons):
            return Imported(f"Nothing to change: the campaign has the set’s {card_set.contents}", warnings)
        contents = _contents(card_set, plan)
        with journal_entry(stamp, "import") as writer:
            write_plan(writer, plan)
            writer.says(f"Imported {contents}")
        lines = [f"New {deck_of(row).noun}: {row.name}" for row in plan.new]
        lines += [f"Changed: {row.name} ({', '.join(values)})" for _, row, values in plan.changes]
        return Imported(writer.entry.summary, warnings, lines, contents)

    return all_or_nothing(stamp.campaign, work, long=len(card_set.cards) > _LONG)


def _contents(card_set: CardSet, plan: Plan) -> str:
    summary = f"a card set of {card_set.contents}"
    new, changed = len(plan.new), len(plan.changes)
    if new == len(card_set.cards):
        return summary
    counts = {"new": new, "changed": changed, "unchanged": len(card_set.cards) - new - changed}
    return f"{summary}: " + listed(f"{count} {how}" for how, count in counts.items() if count)


def plan_import(campaign: Campaign, card_set: CardSet, *, update: bool = True) -> Plan:
    """Without `update`, whatever the campaign has already is left as it is."""
    plan, skills = Plan(), load_skills(campaign)
    for deck in SET_DECKS.values():
        if cards := card_set.of(deck):
            _plan_deck(plan, campaign, deck, cards, skills, update=update)
    icons = _icons_afterwards(skills, card_set, update=update)
    if icons != skills.icons and (update or plan.new):
        plan.icons = icons
    return plan


def _plan_deck(
    plan: Plan, campaign: Campaign, deck: Deck[Any], cards: list[SetCard], skills: SkillList, *, update: bool
) -> None:
    known = {match_key(key): row for key, row in deck.by_key(campaign).items()}
    taken = deck.rival_keys(campaign)
    # A card that the set has under its present name is not updated from a former one as well.
    spoken_for = {match_key(card.name) for card in cards}
    for card in cards:
        values, key = skills.up_to_date(card.values), name_key(card.name)
        row = known.get(match_key(card.name))
        if row is None:
            if deck.rival and key in taken:
                raise Refusal(card.about(f"The campaign has a {deck.rival.noun} with that name."))
            plan.new.append(deck.model(name=card.name, key=key, **deck.fixed, **values))
            continue
        if (present := match_key(row.name)) != match_key(card.name):
            if present in spoken_for:
                plan.warnings.append(card.about(f"Left out, as it is an earlier name of {row.name}."))
                continue
            spoken_for.add(present)
            plan.warnings.append(card.about(f"Read as {row.name}, which once had this name."))
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        if changed and update:
            plan.changes.append((card, row, changed))


def _icons_afterwards(skills: SkillList, card_set: CardSet, *, update: bool) -> dict[str, str]:
    icons = skills.icons
    spellings = {name_key(name): name for name in icons}
    for written, icon in card_set.skills.items():
        name = skills.name_now(written)
        name = spellings.setdefault(name_key(name), name)
        if name not in icons:
            is_free = update or icon not in icons.values()
            taken = {*icons.values(), *card_set.skills.values()}
            icons[name] = icon if icon and is_free else icon_for(name, taken)
        elif icon and update:
            icons[name] = icon
    return icons


def write_plan(writer: EntryWriter, plan: Plan) -> None:
    """Carries out the plan as part of an entry, under the lock that it was made under."""
    write_icons(writer, plan.icons)
    for row in plan.new:
        writer.claims(dependencies.name(type(row), row.key))
        rely_on_skill_names(writer, vars(row))
    for _, rows in groupby(plan.new, type):
        writer.add_all(list(rows))
    for card, row, values in plan.changes:
        try:
            write_changes(writer, row, values)
            check_count(sum(len(getattr(row, name)) for name in card.deck.effect_fields.values()))
        except Refusal as refusal:
            raise Refusal(card.about(str(refusal))) from None
