from dataclasses import dataclass, field

from league.models import Entry

NO_ROWS = "Nothing to import: no rows"


@dataclass
class Outcome:
    """What an import did, or in a dry run would do."""

    summary: str = ""
    # One for each thing added or changed. Empty when the file changes nothing.
    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    entry: Entry | None = None
    # What follows “Imported”. Blank when the file changes nothing.
    imported: str = ""
    # The names that it creates, under a plural such as “wrestlers”.
    new_names: dict[str, list[str]] = field(default_factory=dict)
    # How many of a log's nights were skipped that could replace those recorded.
    replaceable: int = 0

    def tell(self, *, dry_run: bool) -> str:
        if not self.imported:
            return self.summary
        return f"{'Would import' if dry_run else 'Imported'} {self.imported}"
