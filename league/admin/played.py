"""Played facts and the journal, to read only."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from league.admin.listing import BY_SESSION, NEWEST_FIRST, CampaignFilter, Listing
from league.models import Edit, Entry, Match, Payment, Seat, Session, TitleChange
from league.phrases import listed, signed_dollars, the_belt
from league.sides import winner_first


def _way_to_correct(campaign_id: int, match_id: int | None) -> dict[str, Any]:
    if match_id is None:
        return {}
    address = reverse("match-correct", args=[campaign_id, match_id])
    return {"way_out": ("Correct this result", address)}


@admin.register(Session)
class SessionAdmin(Listing[Session]):
    heading = "Sessions"
    list_display = ("night", "date", "state")
    list_filter = (CampaignFilter, "ended")
    list_select_related = ("campaign",)
    ordering = ("-date", "-number")
    fields = ("campaign", "date", "state", "players", *Session.NAMES)

    @admin.display(description="Session", ordering="number")
    def night(self, session: Session) -> str:
        return str(session)

    @admin.display(ordering="ended")
    def state(self, session: Session) -> str:
        return "Ended" if session.ended else "Being played"

    def players(self, session: Session) -> str:
        seats = Seat.live.filter(session=session).order_by("number")
        return listed(seats.values_list("player__name", flat=True))

    def about_row(self, row: Session) -> dict[str, Any]:
        address = reverse("corrections", args=[row.campaign_id, row.number])
        return {"way_out": ("Correct a result", address)}


@admin.register(Match)
class MatchAdmin(Listing[Match]):
    heading = "Matches"
    list_display = ("result", "event_name", "when")
    list_filter = (CampaignFilter, BY_SESSION)
    list_select_related = ("campaign", "session", "round")
    search_fields = ("red_name", "blue_name", "event_name", "red__key", "blue__key")
    ordering = NEWEST_FIRST
    fields = ("campaign", "when", "result", "event_name", "city", "managers", "dice")

    def result(self, match: Match) -> str:
        if not match.winner:
            return f"{match}: no contest"
        return " beat ".join(winner_first(match.winner, match.red_name, match.blue_name))

    def managers(self, match: Match) -> str:
        return f"{match.red_player} for {match.red_name}, {match.blue_player} for {match.blue_name}"

    def about_row(self, row: Match) -> dict[str, Any]:
        return {"subtitle": self.result(row), **_way_to_correct(row.campaign_id, row.pk)}


@admin.register(Payment)
class PaymentAdmin(Listing[Payment]):
    heading = "Payments"
    list_display = ("paid", "reason", "when")
    list_filter = (CampaignFilter, "kind", BY_SESSION)
    list_select_related = ("campaign", "session", "round", "player")
    search_fields = ("reason", "player__key")
    ordering = NEWEST_FIRST
    fields = ("campaign", "when", "kind", "reason")

    @admin.display(description="Payment", ordering="amount")
    def paid(self, payment: Payment) -> str:
        return f"{payment.player} {signed_dollars(payment.amount)}"

    def about_row(self, row: Payment) -> dict[str, Any]:
        return {"subtitle": self.paid(row), **_way_to_correct(row.campaign_id, row.match_id)}


@admin.register(TitleChange)
class TitleChangeAdmin(Listing[TitleChange]):
    heading = "Title changes"
    list_display = ("change", "when")
    list_filter = (CampaignFilter, BY_SESSION)
    list_select_related = ("campaign", "session", "round", "belt")
    search_fields = ("ring_name", "wrestler__key", "belt__key", "note")
    ordering = NEWEST_FIRST
    fields = ("campaign", "when", "match", "player", "note")

    def change(self, change: TitleChange) -> str:
        title = the_belt(change.belt.name)
        if change.wrestler_id is None:
            return f"Vacated {title}"
        return f"{change.ring_name} {'won' if change.match_id else 'was awarded'} {title}"

    def about_row(self, row: TitleChange) -> dict[str, Any]:
        return {"subtitle": self.change(row), **_way_to_correct(row.campaign_id, row.match_id)}


@admin.register(Entry)
class JournalAdmin(Listing[Entry]):
    heading = "Journal"
    list_display = ("entry", "reason", "author", "recorded_at")
    list_filter = (CampaignFilter, "kind")
    list_select_related = ("campaign",)
    search_fields = ("summary", "reason", "author")
    ordering = ("-pk",)
    fields = ("campaign", "session", "reason", "author", "recorded_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).filter(part_of=None)

    @admin.display(description="What was done")
    def entry(self, entry: Entry) -> str:
        return f"Undone: {entry}" if entry.voided else str(entry)

    def about_row(self, row: Entry) -> dict[str, Any]:
        edits = Edit.objects.filter(entry=row).exclude(field__in=("key", "voided"))
        edits = edits.exclude(field__endswith="_id")
        return {"subtitle": self.entry(row), "last_entry": row, "edits": edits.order_by("id")[:50]}
