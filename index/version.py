"""One version of a graph: its live sources, and which packed tables make up its index."""

import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from suchlike.core.errors import NewerFormatError, OlderFormatError

if TYPE_CHECKING:  # the worker processes of a load need no driver, which is slow to import
    from suchlike.cypher.gateway import Gateway

FORMAT = 3
ORIGINAL_KIND = "original kind"  # among the settings of an exported source


def new_stamp() -> int:
    """A number that never comes twice, and is small enough for Neo4j Browser to show exactly."""
    return secrets.randbits(52) | 1


class Shape(NamedTuple):
    blocks: int
    size: int  # in bytes


@dataclass(frozen=True)
class Pack:
    """Tables that are written and deleted together. Their keys start with `owner`."""

    owner: int = 0
    tables: dict[str, Shape] = field(default_factory=dict)
    totals: dict[str, float] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.owner)

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Self:
        shapes = {name: Shape(*shape) for name, shape in stored["tables"].items()}
        return cls(stored["owner"], shapes, stored["totals"])


@dataclass(frozen=True)
class StoredSource:
    name: str
    kind: str
    origin: str
    loaded: str
    load: int  # the stamp on its relationships
    number: int  # how the names of entities refer to it: the version that it came with
    counts: dict[str, int]
    pack: Pack  # its ledger, features and details
    fingerprint: list[str] = field(default_factory=list)  # tells a copy of its files
    sheet: str = ""  # the one that the user chose, of the workbook at `origin`
    # For a corpus on this disk: what to list again, to tell whether its files have changed.
    paths: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    listing: str = ""  # a digest of their paths, sizes and times
    settings: dict[str, Any] = field(default_factory=dict)  # what its reader asked to be kept

    @property
    def original_kind(self) -> str:
        """Its kind, or for an export that was loaded back, that of the source that was exported."""
        return str(self.settings.get(ORIGINAL_KIND, self.kind))


@dataclass(frozen=True)
class Version:
    """Its stamp is unique, even when a graph's name is dropped and used again."""

    number: int = 0
    stamp: int = 0
    sources: list[StoredSource] = field(default_factory=list)  # by name
    base: Pack = field(default_factory=Pack)  # all sources, as of the last compaction
    overlay: Pack = field(default_factory=Pack)  # what loads and drops have changed since
    edits: Pack = field(default_factory=Pack)
    next_entity: int = 0  # no id is given twice
    next_edit: int = 1
    edit_count: int = 0
    verdict_count: int = 0  # in all saved lists

    @property
    def is_curated(self) -> bool:
        """Whether the graph has edits or saved lists, which outlast its last source."""
        return bool(self.edits or self.verdict_count)

    @property
    def is_empty(self) -> bool:
        return not (self.packs or self.verdict_count)

    @property
    def loads(self) -> list[int]:
        return [source.load for source in self.sources]

    @property
    def packs(self) -> list[Pack]:
        own = self.edits, self.overlay, self.base, *(source.pack for source in self.sources)
        return [pack for pack in own if pack]

    @property
    def owners(self) -> set[int]:
        return {pack.owner for pack in self.packs}

    @property
    def totals(self) -> dict[str, float]:
        """The whole graph's totals, from the topmost layer of the index."""
        return (self.edits or self.overlay or self.base).totals

    def next(self, **changes: Any) -> Self:
        return replace(self, number=self.number + 1, stamp=new_stamp(), **changes)

    def properties(self) -> dict[str, Any]:
        """Return the graph node's properties. Reads are not isolated, so one holds the manifest."""
        return {
            "format": FORMAT,
            "version": self.number,
            "stamp": None if self.is_empty else self.stamp,
            "entities": int(self.totals.get("entities", 0)),
            "manifest": None if self.is_empty else json.dumps(asdict(self), separators=(",", ":")),
        }

    @classmethod
    def of(cls, manifest: str) -> Self:
        stored = json.loads(manifest)
        packs = {layer: Pack.of(stored[layer]) for layer in ("base", "overlay", "edits")}
        sources = [StoredSource(**it | {"pack": Pack.of(it["pack"])}) for it in stored["sources"]]
        return cls(**stored | packs | {"sources": sources})


def read_version(gateway: "Gateway", graph: str, known: Version | None = None) -> Version | None:
    """The graph's present version, or None while it holds nothing. It may still be `known`."""
    for row in gateway.read("read/manifest", graph=graph, known=known.stamp if known else 0):
        refuse_newer_format(graph, row["format"])
        if row["format"] < FORMAT and row["has_sources"]:
            raise OlderFormatError(
                f'The graph "{graph}" is stored in format {row["format"]}, and has to be migrated '
                f"to format {FORMAT} once. Ask it any question as a user who may write to Neo4j."
            )
        if known and row["stamp"] == known.stamp:
            return known
        if row["manifest"]:
            return Version.of(row["manifest"])
    return None


def refuse_newer_format(graph: str, stored: int) -> None:
    if stored > FORMAT:
        raise NewerFormatError(
            f'The graph "{graph}" is stored in format {stored}, and this release of suchlike '
            f"reads up to format {FORMAT}. It was not touched. Upgrade suchlike."
        )
