"""Many deeds as one line of the journal, which one Undo takes back."""

from league.actions import subjects
from league.actions.deeds import Deed
from league.models import Entry


def gather(doing: Deed, *, since: int) -> None:
    """Makes every deed after that revision a part of this one. They must all be of this transaction.

    Each keeps its own entry, from which its facts take their place. What they rely on passes to this deed.
    """
    parts = Entry.objects.filter(campaign=doing.campaign, revision__gt=since).exclude(pk=doing.entry.pk)
    for read, written in parts.values_list("reads", "writes"):
        doing.expects(*read)
        doing.writes(*written)
    parts.update(part_of=doing.entry, reads=[], writes=[])


def leave_table_alone(doing: Deed) -> None:
    """For a deed that ends any session it opens and takes no number, so that other nights do not rest on it."""
    for names in (doing.read, doing.written, doing.expected):
        names.discard(subjects.TABLE)
