"""What answers have in common."""

from dataclasses import dataclass, field
from typing import Any

from suchlike.display import Item, Results
from suchlike.results.stale import MayBeStale, stale_remarks

Tables = list[list[dict[str, Any]]]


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

    def remarks(self) -> list[str]:
        return [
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
