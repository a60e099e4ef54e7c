"""Dependency keys: names for the things that a journal entry relies on or changes.

One entry depends on another when it read a key that the other wrote. That single test
decides whether an entry can be undone or redone, and whether a form has been overtaken.

A key is parts joined by "/", and a part of the form `model=id` names a row. Keys are
stored, so their spelling cannot change.
"""

from collections.abc import Iterable

from django.db.models import Model

from league.journal.queries.schema import table_name
from league.models import Round, Session

TABLE = "table"
SEASONS = "seasons"
NEXT_SHOW = "next-show"
# Written by renaming a skill, and read by whatever puts a skill or an effect on a card.
SKILL_NAMES = "skills"


def row(model: type[Model], pk: int) -> str:
    """That this row exists."""
    return f"{table_name(model)}={pk}"


def field(model: type[Model], pk: int, name: str) -> str:
    return f"{row(model, pk)}/{name}"


def name(model: type[Model], key: str) -> str:
    """That this name is taken."""
    return f"name/{model._meta.model_name}/{key.encode().hex()}"


def champion(belt_id: int) -> str:
    return f"belt={belt_id}/champion"


def call_out(challenger_id: int, challenged_id: int) -> str:
    return f"player={challenger_id}/calls-out/player={challenged_id}"


def play(session: Session) -> str:
    """Anything at all that happened in the session."""
    return f"session={session.pk}/play"


def rounds(session: Session) -> str:
    return f"session={session.pk}/rounds"


def seating(session: Session) -> str:
    return f"session={session.pk}/seating"


def picks(session: Session) -> str:
    return f"session={session.pk}/picks"


def board(round_: Round) -> str:
    return f"round={round_.pk}/board"


def hand(session: Session, player_id: int) -> str:
    return f"session={session.pk}/player={player_id}/hand"


def cash(session: Session, player_id: int) -> str:
    return f"session={session.pk}/player={player_id}/cash"


def holder(session: Session, card_id: int) -> str:
    return f"session={session.pk}/card={card_id}/holder"


def meeting(round_: Round, model: str, ids: Iterable[int]) -> str:
    """These cards or players meeting in this round, which two phones might both log."""
    return "/".join([f"round={round_.pk}", *(f"{model}={pk}" for pk in sorted(ids))])
