"""What answers have in common."""

from dataclasses import dataclass, field
from typing import Any

from suchlike.display import Item, PlainData, Results
from suchlike.results.stale import MayBeStale, stale_remarks

Tables = list[list[dict[str, Any]]]


@dataclass
class Identity(PlainData):
    """One entity, and what tells it from others of its name."""

    name: str
    ref: str  # finds exactly this entity wherever a name is taken, also after a reload
    id: str | None = None  # of its row or node
    path: str | None = None  # its file, within the folder that was loaded
    hint: str | None = None  # a cell or two that its namesakes lack, if it has namesakes

    def __str__(self) -> str:
        details = filter(None, [self.name if self.name != self.ref else None, self.hint])
        return f"{self.ref} ({', '.join(details)})".removesuffix(" ()")


def namesake_remarks(namesakes: dict[str, list[Identity]]) -> list[str]:
    """Say which bearer of each ambiguous name was taken, and which others there are."""
    return [
        f'"{typed}" has several bearers, and was taken for {taken}. '
        f"For another, give its ref: {'; '.join(map(str, others))}."
        for typed, (taken, *others) in namesakes.items()
    ]


def did_you_mean(near: list[str]) -> str:
    """
    >>> did_you_mean(["Brazil", "Brasília"])
    ' Did you mean Brazil or Brasília?'
    """
    return f" Did you mean {' or '.join(near)}?" if near else ""


@dataclass(repr=False)
class Answer(MayBeStale, Results[Item]):
    """A list that answers for some names."""

    names: list[str]  # those that were understood, as the graph spells them
    unknown: list[str]  # the others, as they were given
    near: dict[str, list[str]]  # near spellings of unknown names
    # Names that were taken for another, as a plural for its singular, each with that other.
    read_as: dict[str, str] = field(default_factory=dict, kw_only=True)
    # For the first few unknown names, a sentence on what the graph lacks of them.
    why_unknown: dict[str, str] = field(default_factory=dict, kw_only=True)
    # Each example as it was given, with the entity that it was taken for.
    understood: dict[str, Identity] = field(default_factory=dict, kw_only=True)
    # The given names that several entities bear, with those entities. The first was taken.
    namesakes: dict[str, list[Identity]] = field(default_factory=dict, kw_only=True)

    def remarks(self) -> list[str]:
        return [
            *namesake_remarks(self.namesakes),
            *(f'"{typed}" was read as "{name}".' for typed, name in self.read_as.items()),
            *(
                self._left_out(name) + did_you_mean(self.near.get(name, []))
                for name in self.unknown
            ),
            *([] if self.results else ["Nothing was found."]),
            *stale_remarks(self.stale),
        ]

    def _left_out(self, name: str) -> str:
        if name in self.why_unknown:
            return f"{self.why_unknown[name]} It was left out."
        return f'"{name}" was left out: the graph lacks it, or what this question needs of it.'
