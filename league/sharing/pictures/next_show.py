"""The next show's poster: the main event, the date and the latest call-out."""

from league.commentary.queries.main_event import MainEvent
from league.drawing.canvas import GOLD, INK, MIDDLE, PAPER, RED, BandLine
from league.drawing.lettering import is_legible
from league.models import Campaign
from league.next_show.queries import Bill
from league.phrases import counted
from league.sharing.pictures.feed_card import FOOT_TOP, FeedCard, large, one_line, two_lines

_PORTRAIT_SIDE = 340
# From the middle of the poster to the middle of each portrait.
_APART = 320
# Where each band of words begins.
_NAMES_TOP, _BILLING_TOP, _DETAILS_TOP = 610, 890, 980


def next_show_png(campaign: Campaign, bill: Bill) -> bytes:
    """Draws the poster, with whichever of its parts the bill has."""
    card = FeedCard(campaign, campaign.name)
    if bill.main_event:
        _main_event(card, bill.main_event)
    else:
        card.shout("Session", 150, baseline=400)
        card.shout(str(bill.number), 400, baseline=810)
    card.band(_DETAILS_TOP, FOOT_TOP, _details(bill), ground=PAPER, ink=INK)
    return card.png(f"Session {bill.number} · card subject to change")


def _main_event(card: FeedCard, match: MainEvent) -> None:
    for wrestler, middle in ((match.red, MIDDLE - _APART), (match.blue, MIDDLE + _APART)):
        card.portrait(wrestler, top=156, middle=middle, side=_PORTRAIT_SIDE)
    card.shout(match.score, 120, baseline=390, room=230)
    card.shout(match.history, 36, baseline=586)
    red, blue = (large(one.name.upper(), 90, 44) for one in (match.red, match.blue))
    card.band(_NAMES_TOP, _BILLING_TOP, [*red, *one_line("v", 36), *blue])
    ground, ink = (GOLD, INK) if match.belt else (RED, PAPER)
    card.band(_BILLING_TOP, _DETAILS_TOP, large(match.billing.upper(), 52, 32), ground=ground, ink=ink)


def _details(bill: Bill) -> list[BandLine]:
    lines = one_line((bill.when or "Date to be announced").upper(), 76)
    if is_legible(bill.place):
        lines += one_line(bill.place, 42)
    if bill.call_outs:
        *earlier, latest = bill.call_outs
        words = f"{latest.challenger.name} calls out {latest.challenged.name}".upper()
        more = f" · {counted(len(earlier), 'more call-out')}".upper() if earlier else ""
        [(who, height)] = one_line(words + more, 34)
        lines.append((who, height + 20))
        if is_legible(latest.promo):
            lines += two_lines(f"“{latest.promo}”", 30)
    return lines
