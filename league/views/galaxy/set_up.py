"""Starting a card game, logging one by its final score, and the deck that games are dealt."""

from django.http import HttpRequest, HttpResponse

from league.actions.play import galaxy as actions
from league.assistant import galaxy as referee
from league.forms.galaxy import DeckForm, FinalScoreForm, StartGameForm
from league.models import Campaign, Seat
from league.records.cards.box import Box, load_box
from league.records.order import latest_session
from league.records.play.galaxy import games_of, load_game
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to


@door(get=Role.PLAYER, post=Role.PLAYER)
def start(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return start_page(request, campaign)


def start_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    box = load_box(campaign, stickers=False)
    form = StartGameForm(posted(request), regulars=_regulars(campaign, box))
    if form.is_valid():
        with refusals_on(request, form):
            actions.start_game(
                stamp_of(request), set_up=actions.SetUp(form.cleaned_data["date"], form.players())
            )
            return done(request, None, then=to(campaign, "galaxy"))
    last = games_of(campaign).filter(ended=True).last()
    return form_page(request, form, "galaxy/start.html", people=box.people(), last=last and load_game(last))


@door(get=Role.PLAYER, post=Role.PLAYER)
def final_score(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    box = load_box(campaign, stickers=False)
    form = FinalScoreForm(posted(request), regulars=_regulars(campaign, box))
    if form.is_valid():
        with refusals_on(request, form):
            verdict = referee.verdict_of_score(
                form.belts(), form.out(), loser_can_win=campaign.galaxy_loser_can_win
            )
            set_up = actions.SetUp(form.cleaned_data["date"], form.players())
            game = actions.log_final_score(stamp_of(request), set_up=set_up, verdict=verdict)
            return done(request, None, then=to(campaign, "galaxy-game", game.number))
    return form_page(
        request,
        form,
        "galaxy/score.html",
        people=box.people(),
        heading="A final score",
        intro="For a game played without Ringside. Out is whoever laid a third pair.",
        button="Save score",
        cancel=to(campaign, "galaxy"),
    )


@door(get=Role.OWNER)
def deck(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = DeckForm(posted(request), campaign=campaign)
    landing = to(campaign, "galaxy")
    if form.is_valid():
        with refusals_on(request, form):
            cards = referee.read_deck(form.cleaned_data["deck"])
            entry = actions.set_deck_and_rules(stamp_of(request), deck=cards, rules=form.rules())
            return done(request, entry, then=landing)
    intro = (
        "Type the cards from your own box in place of Ringside’s stand-ins. Changes count from the next game."
    )
    return form_page(
        request, form, heading="Deck and house rules", intro=intro, button="Save", cancel=landing
    )


def _regulars(campaign: Campaign, box: Box) -> list[str]:
    """Whoever last sat down together, at either game."""
    game, session = games_of(campaign).last(), latest_session(campaign)
    if game and (session is None or game.entry_id > session.entry_id):
        ids = [player.id for player in load_game(game).players]
    else:
        ids = list(Seat.live.filter(session=session).order_by("number").values_list("player_id", flat=True))
    return [box.players[pk].name for pk in ids if not box.players[pk].retired]
