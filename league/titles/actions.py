"""Where a belt changes hands, whether in a match, a correction or a score sheet."""

from league.cards.queries.catalogue import CardFace
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter
from league.models import Match, TitleChange
from league.names import tidy
from league.titles.queries.champions import HeldBelt


def write_title_change(
    writer: EntryWriter,
    belt: HeldBelt,
    wrestler: CardFace | None,
    *,
    player_id: int | None = None,
    match: Match | None = None,
    note: str = "",
) -> None:
    """Gives the belt to the wrestler or, with None, vacates it."""
    writer.claims(dependencies.champion(belt.id))
    holder_id, wrestler_id = (card.id if card else None for card in (belt.holder, wrestler))
    writer.add(
        TitleChange(
            belt_id=belt.id,
            wrestler_id=wrestler_id,
            ring_name=wrestler.name if wrestler else "",
            player_id=player_id,
            match=match,
            note=tidy(note),
            changed_nothing=holder_id == wrestler_id,
        )
    )
