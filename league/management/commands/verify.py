from typing import Any

from league.journal.queries.invariants import campaign_problems, database_problems
from league.journal.queries.schema import one_moment
from league.management.base import RingsideCommand
from league.models import Campaign, Entry
from league.phrases import counted
from league.refusal import Refusal


class Command(RingsideCommand):
    help = "Check the database and the records of every campaign. Changes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        with one_moment():
            problems = list(database_problems())
            campaigns = [] if problems else list(Campaign.real.order_by("id"))
            for campaign in campaigns:
                problems += (f"{campaign.name}: {problem}" for problem in campaign_problems(campaign))
            if problems:
                found = counted(len(problems), "problem")
                advice = f"Found {found}. A backup or snapshot from before can be restored."
                raise Refusal("\n".join([*problems, advice]))
            entries = counted(
                Entry.objects.filter(campaign__practice=False).count(), "journal entry", "journal entries"
            )
        self.stdout.write(f"Checked {counted(len(campaigns), 'campaign')} and {entries}: all is in order.")
