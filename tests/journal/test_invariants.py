import pytest
from django.db.models import F

from league.journal.queries.invariants import campaign_problems, database_problems
from league.models import Card, Entry, Match, Payment, Round, Seat, Session, TitleChange
from tests.backups.archives import eventful
from tests.cast import Group


def test_records_made_by_the_actions_are_in_order(night):
    assert [*database_problems(), *campaign_problems(eventful(night).campaign)] == []


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda: Payment.objects.update(voided=False), "stands, but its journal entry is undone"),
        (lambda: Payment.objects.filter(kind="purse").update(voided=True), "no journal entry voided it"),
        (lambda: Payment.objects.filter(amount=2).update(amount=3), "do not balance"),
        (lambda: Entry.objects.update(changed=F("changed") + 99), "ahead of the campaign"),
        (lambda: Entry.objects.update(flips=[]), "disagrees with its own undos"),
        (lambda: Match.objects.update(winner="blue"), "did not win its match"),
        (lambda: Session.objects.update(ended=False), "more than one session"),
        (lambda: Seat.objects.filter(player__name="Bo").delete(), "has cash in session 1, but no seat"),
        (lambda: Round.objects.filter(number=1).update(number=2), "session 1 is missing a round"),
        (lambda: Card.objects.update(name="Same"), "not what the journal last set"),
        (
            lambda: TitleChange.objects.update(wrestler=Group.with_cast("Other").card("Rex").id),
            "not in this campaign",
        ),
    ],
)
def test_records_changed_behind_the_journal_are_found(night, spoil, problem):
    eventful(night)
    spoil()
    assert problem in "\n".join(campaign_problems(night.campaign))
