from dataclasses import dataclass, field

from league.models import Entry


@dataclass
class Outcome:
    """What an import did, or in a dry run would do."""

    summary: str = ""
    # One for each thing added or changed. Empty when the file changes nothing.
    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    entry: Entry | None = None
