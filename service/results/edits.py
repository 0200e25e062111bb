"""Edits, saved lists, and what a check or a rebuild of the index found."""

from dataclasses import dataclass, field
from typing import Literal

from suchlike.display import PlainData, Results, Shown
from suchlike.results.answer import Identity, Tables, namesake_remarks

_WORDINGS = {
    "add": "{} is a member of {}",
    "remove": "nothing joins {} and {}",
    "hide": "{} is hidden",
    "merge": "{} is merged into {}",
}


@dataclass(repr=False)
class Edit(Shown):
    id: int
    action: Literal["add", "remove", "hide", "merge"]
    names: list[str]
    made: str  # ISO 8601
    idle: bool  # it does nothing at present, as a name of it is not in the graph
    saved_list: str | None  # the list that it was applied from
    refs: list[str]  # these two have an item for each name, as in an `Identity`
    hints: list[str | None]
    predicate: str | None = None  # of the one fact that it removes

    @property
    def wording(self) -> str:
        names = [
            name if ref == name or "://" in ref else f"{name} ({ref})"
            for name, ref in zip(self.names, self.refs, strict=True)
        ]
        if self.predicate:
            return f'"{self.predicate}" does not join {names[0]} and {names[1]}'
        return _WORDINGS[self.action].format(*names)

    def heading(self) -> str:
        return f"Edit {self.id}: {self.wording}."

    def tables(self) -> Tables:
        return []


@dataclass(repr=False)
class Edits(Results[Edit]):
    results: list[Edit]
    are_new: bool = False  # they are those that a request made, and not all of the graph's

    def tables(self) -> Tables:
        return [
            [
                {
                    "id": str(edit.id),
                    "edit": edit.wording,
                    "state": "idle" if edit.idle else None,
                    "list": edit.saved_list,
                    "made": edit.made,
                }
                for edit in self
            ]
        ]

    def remarks(self) -> list[str]:
        if any(edit.idle for edit in self):
            return ["An idle edit does nothing until its names are in the graph again."]
        if self.results:
            return []
        return ["There was nothing to change." if self.are_new else "The graph has no edits."]


@dataclass(repr=False)
class Undone(Results[Edit]):
    results: list[Edit]

    def heading(self) -> str:
        if len(self) == 1:
            return f"Edit {self[0].id} is undone: it said that {self[0].wording}."
        return f"{len(self):,} edits are undone."

    def tables(self) -> Tables:
        return []


@dataclass(repr=False)
class SavedList(Shown):
    """Names in the order of their verdicts: each as typed while that finds it, else its ref."""

    name: str
    accepted: list[str]
    rejected: list[str]
    concept: str | None = None  # the sense in which they are meant
    # The entity of each name that the graph has.
    understood: dict[str, Identity] = field(default_factory=dict, compare=False)
    # For the ref of each row or page that has left its source, the name that it had.
    gone: dict[str, str] = field(default_factory=dict, compare=False)
    # The names of this request that several entities bear, as in an `Answer`.
    namesakes: dict[str, list[Identity]] = field(default_factory=dict, compare=False)

    def heading(self) -> str:
        title = f"{self.name} (as {self.concept})" if self.concept else self.name
        return f"{title}: {len(self.accepted):,} accepted, {len(self.rejected):,} rejected"

    def remarks(self) -> list[str]:
        return namesake_remarks(self.namesakes)

    def tables(self) -> Tables:
        verdicts = ("accepted", self.accepted), ("rejected", self.rejected)
        return [[self._row(name, verdict) for verdict, own in verdicts for name in own]]

    def _row(self, text: str, verdict: str) -> dict[str, str | None]:
        entity = self.understood.get(text)
        name = entity.name if entity and text in (entity.ref, entity.id, entity.path) else text
        name = self.gone.get(text, name)
        ref, state = None if name == text else text, None if entity else "not in the graph"
        return {"name": name, "ref": ref, "verdict": verdict, "state": state}


@dataclass(repr=False)
class SavedLists(Results[SavedList]):
    results: list[SavedList]

    def tables(self) -> Tables:
        sizes = [
            {"list": it.name, "accepted": len(it.accepted), "rejected": len(it.rejected)}
            for it in self
        ]
        return [sizes, *(self[0].tables() if len(self) == 1 else [])]

    def remarks(self) -> list[str]:
        return [] if self.results else ["The graph has no saved lists."]


@dataclass
class Difference(PlainData):
    """One way in which the index and the plain graph disagree."""

    what: str
    count: int
    examples: list[str]


@dataclass(repr=False)
class Checked(Results[Difference]):
    results: list[Difference]
    graph: str
    agrees: bool

    def heading(self) -> str:
        verdict = "agrees with" if self.agrees else "differs from"
        return f'The index of the graph "{self.graph}" {verdict} its nodes and relationships.'

    def tables(self) -> Tables:
        return [
            [
                {"what": None if at else it.what, "count": None if at else it.count, "such as": one}
                for it in self
                for at, one in enumerate(it.examples)
            ]
        ]

    def remarks(self) -> list[str]:
        return [] if self.agrees else ["`suchlike db reindex` rebuilds the index from them."]


@dataclass(repr=False)
class Reindexed(Shown):
    graph: str
    load_again: list[str]  # sources of which something was lost that only their files have
    notes: list[str]

    def heading(self) -> str:
        return f'The index of the graph "{self.graph}" is rebuilt.'

    def tables(self) -> Tables:
        return []

    def remarks(self) -> list[str]:
        return self.notes
