"""What the preview of any correction shows."""

from collections.abc import Callable
from typing import Any

from league.actions.amending.corrections import LaterReigns
from league.forms.corrections import VoidForm
from league.records.amending.consequences import Consequences

# The preview has controls of its own for these, and carries the rest of the form hidden.
_ASKED_IN_PREVIEW = ("offered", "taken", "later_reigns")


def preview_context(form: VoidForm, rehearse: Callable[[LaterReigns], Consequences]) -> dict[str, Any]:
    kept = rehearse("keep")
    dropped = rehearse("drop") if kept.conflicts else kept
    carried = (name for name in form.fields if name in form.data and name not in _ASKED_IN_PREVIEW)
    return {
        "kept": kept,
        "dropped": dropped,
        "changes": dropped if form.cleaned_data["later_reigns"] == "drop" else kept,
        "carried": [(name, form.data[name]) for name in carried],
    }
