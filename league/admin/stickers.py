"""Stickers and their placements: the two things that the admin can change.

Each change goes through an action, and its form asks for a reason.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse

from league.admin.access import PARAMETER, chosen_campaign
from league.admin.listing import (
    BY_NAME,
    BY_SESSION,
    LAST_ENTRY,
    NEWEST_FIRST,
    CampaignFilter,
    Listing,
)
from league.cards.actions.cards import edit_card
from league.cards.actions.stickers import correct_placement, remove_placement
from league.cards.forms.cards import CardForm
from league.cards.queries.decks import CARD_DECKS, STICKERS
from league.cards.queries.pictures import sticker_label
from league.cards.views.builder import builder_page
from league.journal.actions.entries import Stamp
from league.journal.queries.order import NameOrder
from league.models import Campaign, Edit, Entry, Placement, Sticker
from league.rules.effects.telling import told
from league.web.access import Role, campaigns_run
from league.web.decorators import campaign_view, stamp_of
from league.web.fields import Form, Option, Pick, Reason
from league.web.responses import done, form_page, posted, refusals_on, whole_number

_Row = TypeVar("_Row", Sticker, Placement)


class StickerForm(CardForm):
    def __init__(self, data: Any, *, sticker: Sticker) -> None:
        super().__init__(data, campaign=sticker.campaign, deck=STICKERS, row=sticker)
        self.fields["reason"] = Reason("Like “misread the sticker”")


class PlacementForm(Form):
    def __init__(self, data: Any, *, placement: Placement) -> None:
        super().__init__(data, initial={"sticker": placement.sticker_id, "card": placement.card_id})
        stickers = [
            Option(sticker.pk, sticker.name, sticker, group=sticker.kind.title() or "Any kind")
            for sticker in STICKERS.rows(placement.campaign).order_by("kind", NameOrder())
        ]
        cards = []
        for deck in CARD_DECKS.values():
            for card in deck.rows(placement.campaign):
                if card.merged_into_id is None or card.pk == placement.card_id:
                    cards.append(Option(card.pk, card.name, card, group=deck.label))
        self.fields["sticker"] = Pick("Sticker", stickers, blank="Choose", missing="Choose a sticker.")
        self.fields["card"] = Pick("On which card?", cards, blank="Choose", missing="Choose a card.")
        self.fields["reason"] = Reason("Like “tapped the wrong card”")


class RemovalForm(Form):
    reason = Reason("Like “never earned”")


class Correctable(Listing[_Row]):
    """A list whose rows open in one of Ringside's own forms."""

    def change_view(
        self,
        request: HttpRequest,
        object_id: str,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        return self.enter(request, object_id, self.edit)

    def edit(self, request: HttpRequest, row: _Row) -> HttpResponse:
        raise NotImplementedError

    def enter(
        self, request: HttpRequest, object_id: str, view: Callable[[HttpRequest, _Row], HttpResponse]
    ) -> HttpResponse:
        """Runs the view under `campaign_view`, which checks the role and token and locks."""
        allowed = self.model.objects.filter(campaign__in=campaigns_run(request))
        rows = allowed.filter(pk=whole_number(object_id) or 0)
        if (campaign_id := rows.values_list("campaign_id", flat=True).first()) is None:
            raise Http404

        @campaign_view(get=Role.ORGANISER)
        def inside(request: HttpRequest, campaign: Campaign) -> HttpResponse:
            if row := rows.filter(voided=False).first():
                return view(request, row)
            messages.error(
                request, f"{rows.get()} has been removed or undone. The journal can bring it back."
            )
            return redirect(self.list_url(request))

        return inside(request, campaign_id)

    def list_url(self, request: HttpRequest) -> str:
        """With the search and filters that the person came from, or else on the row's campaign."""
        context: dict[str, Any] = {
            "preserved_filters": self.get_preserved_filters(request),
            "opts": self.opts,
        }
        address = reverse(f"admin:league_{self.opts.model_name}_changelist")
        if context["preserved_filters"]:
            return add_preserved_filters(context, address)
        return f"{address}?{PARAMETER}={chosen_campaign(request)}"

    def ask(
        self,
        request: HttpRequest,
        row: _Row,
        form: BaseForm,
        act: Callable[[Stamp], Entry],
        page: str,
        **context: Any,
    ) -> HttpResponse:
        """Shows the form, or passes its stamp to `act` once it is valid."""
        if form.is_valid():
            with refusals_on(request, form):
                entry = act(stamp_of(request, reason=form.cleaned_data.pop("reason")))
                request.session[LAST_ENTRY] = entry.pk
                warnings = form.effect_warnings if isinstance(form, StickerForm) else []
                return done(request, entry, warnings=warnings, then=self.list_url(request))
        edits = Edit.objects.filter(model=self.opts.model_name, row=row.pk, campaign=row.campaign_id)
        history = Entry.objects.filter(pk__in=edits.values("entry")).order_by("-revision")
        context |= {"row": row, "history": history, "list_url": self.list_url(request)}
        return form_page(request, form, f"admin/{page}.html", **context)


class PlacedFilter(admin.SimpleListFilter):
    title = parameter_name = "placed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "On a card"), ("no", "Still on the sheet")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Sticker]) -> QuerySet[Sticker]:
        placed = Exists(Placement.live.filter(sticker=OuterRef("pk")))
        return queryset.filter({"yes": placed, "no": ~placed}.get(self.value() or "", Q()))


@admin.register(Sticker)
class StickerAdmin(Correctable[Sticker]):
    heading = "Stickers"
    when_empty = "There are no stickers yet. Add them on a campaign’s Cards tab, or add the starter set."
    list_display = ("sticker", "kind", "does", "text")
    list_filter = (CampaignFilter, "kind", PlacedFilter, "retired")
    list_select_related = ("campaign",)
    search_fields = ("key", "text", "skill", "city")
    ordering = BY_NAME

    @admin.display(ordering=NameOrder())
    def sticker(self, sticker: Sticker) -> str:
        return f"{sticker} (retired)" if sticker.retired else sticker.name

    # Django would show the model's own field for a column named "effects".
    @admin.display(description="Effects")
    def does(self, sticker: Sticker) -> str:
        figures = sticker_label(sticker).effects.replace(" · ", ", ")
        sentences = (told(str(effect)) for effect in sticker.effects)
        return ". ".join(filter(None, [figures, *sentences]))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.effect_view)
        return [path("<path:object_id>/effect/", view, name="league_sticker_effect"), *super().get_urls()]

    def effect_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return self.enter(request, object_id, self.build)

    def build(self, request: HttpRequest, row: Sticker) -> HttpResponse:
        """It returns to the sticker's page, which lists each change with its Undo."""
        page = reverse("admin:league_sticker_change", args=[row.pk])
        return builder_page(request, row, page=page, with_reason=True)

    def edit(self, request: HttpRequest, row: Sticker) -> HttpResponse:
        form = StickerForm(posted(request), sticker=row)
        placements = Placement.live.filter(sticker=row).select_related("card", "session", "round")
        placed = [(one, self.when(one)) for one in placements.order_by(*NEWEST_FIRST)]

        def act(stamp: Stamp) -> Entry:
            return edit_card(stamp, row=Sticker.live.get(pk=row.pk), values=form.cleaned_data)

        return self.ask(request, row, form, act, "sticker", placements=placed)


@admin.register(Placement)
class PlacementAdmin(Correctable[Placement]):
    heading = "Placements"
    when_empty = "No sticker is on a card yet. Place one from the table, or from the card’s page."
    list_display = ("placement", "space", "when")
    list_filter = (CampaignFilter, "sticker__kind", BY_SESSION)
    list_select_related = ("campaign", "sticker", "card", "session", "round")
    search_fields = ("sticker__key", "card__key")
    ordering = NEWEST_FIRST

    @admin.display(ordering=NameOrder("sticker__key"))
    def placement(self, placement: Placement) -> str:
        return str(placement)

    @admin.display(description="Kind", ordering="sticker__kind")
    def space(self, placement: Placement) -> str:
        return placement.sticker.kind.title()

    def edit(self, request: HttpRequest, row: Placement) -> HttpResponse:
        form = PlacementForm(posted(request), placement=row)
        return self.ask(
            request,
            row,
            form,
            lambda stamp: correct_placement(stamp, placement=row, **form.cleaned_data),
            "placement",
            when=self.when(row),
        )

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return self.enter(request, object_id, self.remove)

    def remove(self, request: HttpRequest, row: Placement) -> HttpResponse:
        form = RemovalForm(posted(request))
        return self.ask(
            request,
            row,
            form,
            lambda stamp: remove_placement(stamp, placement=row),
            "removal",
            when=self.when(row),
        )
