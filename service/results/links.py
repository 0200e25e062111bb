"""The links that pages should have."""

from dataclasses import dataclass, field

from suchlike.display import PlainData, Results
from suchlike.results.answer import Tables
from suchlike.results.stale import MayBeStale, stale_remarks


@dataclass
class MissingLink(PlainData):
    page: str
    path: str | None  # the page's file
    line: int | None
    text: str  # the words to link
    sentence: str
    target: str
    target_path: str | None
    score: float


@dataclass(repr=False)
class MissingLinks(MayBeStale, Results[MissingLink]):
    results: list[MissingLink]
    notes: list[str] = field(default_factory=list)  # on what was left out

    def tables(self) -> Tables:
        return [
            [
                {
                    "score": link.score,
                    "place": f"{link.path or link.page}{f':{link.line}' if link.line else ''}",
                    "text": link.text,
                    # The records of one file all have its path.
                    "target": (link.target_path != link.path and link.target_path) or link.target,
                    "sentence": link.sentence,
                }
                for link in self
            ]
        ]

    def remarks(self) -> list[str]:
        remarks = self.notes + stale_remarks(self.stale)
        return remarks or ([] if self else ["No link seems to be missing."])
