"""Trying an offline notepad out, and saving it once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import DECKS
from league.corrections.queries.account import Account
from league.journal.actions.entries import Stamp, locked
from league.journal.actions.long_work import discarded
from league.models import Campaign, Entry, Payment, Session, TitleChange
from league.phrases import listed
from league.refusal import AlreadyRecorded, Refusal
from league.score_sheets.document import Document, RefusalAt, read_document
from league.score_sheets.files import import_document
from league.score_sheets.night_sheet.questions import Interview, Question, Reply, StillToAsk
from league.score_sheets.night_sheet.shape import NOT_A_NIGHT, Night, read_night
from league.score_sheets.night_sheet.translation import Spot, Translation
from league.score_sheets.parts import read_as
from league.score_sheets.session_shape import SessionSheet
from league.table.queries.standings import Standing, standings
from league.table.queries.table import LedgerLine, Seated, Table, load_table
from league.titles.queries.champions import HeldBelt, load_belts


@dataclass(frozen=True)
class BeltLine:
    belt: HeldBelt
    held_before_by: CardFace | None
    changed_hands: bool

    @property
    def moved(self) -> bool:
        return self.belt.holder is not self.held_before_by


@dataclass(frozen=True)
class Outcome:
    """What the night comes to."""

    table: Table
    standings: list[Standing]
    belts: list[BeltLine]
    warnings: list[str]
    # The players and cards that it brought into the campaign.
    added: str

    @property
    def card_payments(self) -> list[tuple[Seated, LedgerLine]]:
        """What cards' effects paid, in the order of play."""
        paid = _ledger_lines(self.table, Payment.Kind.EFFECT)
        return sorted(paid, key=lambda pair: pair[1].position)


@dataclass(frozen=True)
class Answer:
    """A refusal, questions, an outcome, or the session that the night had become already."""

    refusal: str = ""
    spot: Spot = field(default_factory=Spot)
    outcome: Outcome | None = None
    earlier: Session | None = None
    # The sheet has been edited since it became the earlier session.
    changed: bool = False
    # While there are questions, nothing is saved.
    questions: Sequence[Question] = ()
    no_to_all: Reply | None = None
    offers: Sequence[Question] = ()
    given: Sequence[Reply] = ()
    # What a late night does to the nights after it.
    account: Account | None = None

    @property
    def session(self) -> Session | None:
        return self.outcome.table.session if self.outcome else self.earlier


def preview_night(stamp: Stamp, text: str) -> Answer:
    """As saving it would answer, with nothing stored."""
    with discarded(stamp.campaign), locked(stamp.campaign):
        return save_night(replace(stamp, previewed=None), text)


def save_night(stamp: Stamp, text: str) -> Answer:
    """Stores the night unless it is here already. A refusal comes back as an answer, with its row."""
    try:
        night = _read(text)
    except Refusal as refusal:
        return Answer(refusal=str(refusal))
    translation = Translation(night, effects=stamp.campaign.effects)
    interview = Interview(translation)
    try:
        answer = _save(stamp, night, translation.score_sheet(), interview)
        return replace(answer, offers=interview.offers, given=interview.given)
    except StillToAsk:
        return Answer(questions=interview.questions, no_to_all=interview.no_to_all)
    except Refusal as refusal:
        spot = translation.spot(refusal.path) if isinstance(refusal, RefusalAt) else None
        return Answer(refusal=str(refusal), spot=spot or Spot())


def _read(text: str) -> Night:
    if not text.lstrip().startswith("{"):
        raise Refusal(NOT_A_NIGHT)
    return read_night(read_document(text.encode("utf-8-sig")).tree)


def _save(stamp: Stamp, night: Night, document: Document, interview: Interview) -> Answer:
    campaign, sheet = stamp.campaign, read_as(SessionSheet, document)
    # It is the same night if effects have been switched on or off since it was saved.
    digests = [sheet.model_copy(update={"effects": on}).digest() for on in (True, False)]
    # A night that was saved and then voided may be sent again, under its next token.
    prefix = f"night:{night.id}:"
    token = prefix + str(Entry.objects.filter(campaign=campaign, token__startswith=prefix).count())
    if earlier := _saved_before(campaign, prefix, digests):
        return earlier
    revision = campaign.revision
    try:
        imported = import_document(replace(stamp, token=token), document, listener=interview)
    except Refusal as refusal:
        sent_twice = isinstance(refusal.__cause__, AlreadyRecorded)
        if sent_twice and (earlier := _saved_before(campaign, prefix, digests)):
            return earlier
        raise
    if imported.session is None:
        return _saved_before(campaign, prefix, digests) or Answer(refusal=imported.warnings[0])
    table = load_table(campaign, imported.session)
    return Answer(outcome=_outcome(table, imported.warnings, since=revision), account=imported.account)


def _saved_before(campaign: Campaign, token_prefix: str, digests: list[str]) -> Answer | None:
    sessions = Session.live.filter(campaign=campaign)
    if same := sessions.filter(sheet_digest__in=digests).first():
        return Answer(earlier=same)
    if other := sessions.filter(entry__token__startswith=token_prefix).first():
        return Answer(earlier=other, changed=True)
    return None


def _outcome(table: Table, warnings: list[str], *, since: int) -> Outcome:
    session = table.session
    just_before = Session(date=session.date, number=session.number - 1)
    before = {belt.id: belt.holder for belt in load_belts(table.campaign, table.catalogue, as_of=just_before)}
    counts = [] if session.results_only else _ledger_lines(table, Payment.Kind.COUNT)
    recounts = [
        f"{player.name}’s pile does not match the rows, so the pile stands. {line.reason}."
        for player, line in counts
        if line.amount
    ]
    changed = set(TitleChange.live.filter(session=session).values_list("belt_id", flat=True))
    belts = [BeltLine(belt, before[belt.id], belt.id in changed) for belt in table.belts if not belt.retired]
    added = []
    for deck in DECKS.values():
        new = deck.rows(table.campaign).filter(entry__revision__gt=since)
        added += [f"the {deck.noun} {row.name}" for row in new]
    return Outcome(table, standings(table), belts, [*warnings, *recounts], listed(added))


def _ledger_lines(table: Table, kind: str) -> list[tuple[Seated, LedgerLine]]:
    lines = []
    for player in table.seats.values():
        lines += [(player, line) for line in player.ledger if line.kind == kind]
    return lines
