"""Making a practice campaign, in place of the same person's last."""

from league.journal.actions.entries import locked
from league.journal.actions.rows import delete_rows
from league.journal.queries.schema import campaign_tables
from league.models import Campaign

NAME = "Practice"


def replace_practice(learner: str) -> Campaign:
    """An empty one. `learner` tells one person from another. Call it in a transaction."""
    # The key of a name has no capitals, so no real campaign or command can come to this one.
    key = f"PRACTICE {learner}"
    # Two taps at once take turns at this row.
    old, _ = Campaign.objects.get_or_create(key=key, defaults={"name": NAME, "practice": True})
    with locked(old):
        delete_rows(old.pk, campaign_tables().values())
    return Campaign.objects.create(name=NAME, key=key, practice=True, assistant=True, plot_hands=True)
