from django.contrib import messages
from django.http import HttpRequest

from league.phrases import listed
from league.records.play.proposals import MatchProposal


def announce(request: HttpRequest, proposal: MatchProposal) -> None:
    if proposal.belts_won:
        belts = listed(belt.name for belt in proposal.belts_won)
        messages.success(
            request, f"New {belts} champion: {proposal.winning.wrestler.name}", extra_tags="gold"
        )
