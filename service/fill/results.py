"""What `fill` reports."""

from dataclasses import dataclass, field

from suchlike.display import PlainData, Results, cell
from suchlike.results.answer import Tables, did_you_mean

UNKNOWN_SHOWN = 10


@dataclass
class FilledColumn(PlainData):
    sheet: str | None
    column: str  # its letter
    header: str | None
    added: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # cells that the graph cannot answer for
    near: dict[str, list[str]] = field(default_factory=dict)
    left_alone: str | None = None  # why nothing was added
    stopped: str | None = None  # why fewer names were added than were asked for
    concept: str | None = None  # the chosen concept, if it steered this column


@dataclass(repr=False)
class Filled(Results[FilledColumn]):
    file: str | None  # none is written when there is nothing to add

    def heading(self) -> str:
        if not self.file:
            return "No column could be continued, so no file was written."
        return f"Wrote {self.file}. Cells added: {cell(sum(len(c.added) for c in self))}."

    def tables(self) -> Tables:
        shown = ("sheet", "column", "header", "added", "left_alone")
        return [[{name.replace("_", " "): getattr(c, name) for name in shown} for c in self]]

    def remarks(self) -> list[str]:
        remarks = []
        for column in self:
            place = f"Column {column.column}" + (f' of "{column.sheet}"' if column.sheet else "")
            if column.stopped:
                remarks.append(f"{place}: stopped after {len(column.added)}: {column.stopped}.")
            remarks += [
                f'{place}: the graph cannot answer for "{name}".'
                + did_you_mean(column.near.get(name, []))
                for name in column.unknown[:UNKNOWN_SHOWN]
            ]
            if more := column.unknown[UNKNOWN_SHOWN:]:
                remarks.append(f"{place}: nor for {cell(len(more))} more, which --json lists.")
        return remarks
