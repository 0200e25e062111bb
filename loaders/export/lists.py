"""A graph's saved lists as one JSON file, which names each entity by its key as well."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.index.identifiers import Identifier
from suchlike.index.pins import NO_ENTITY, Pin, pins_of
from suchlike.index.reading import Index
from suchlike.loaders.readers.files import read_lines
from suchlike.store.curation import StoredList, Verdict

_Text = Annotated[str, Field(pattern=r"\S", max_length=limits.NAME_CHARACTERS)]


class _Entity(BaseModel):
    name: _Text
    source: str = ""
    table: str = ""
    id: str = ""
    path: str = ""
    url: str = ""

    @classmethod
    def of(cls, pin: Pin) -> "_Entity":
        source, table, text, is_path = pin.identifier or Identifier("", "", "")
        key = {"path" if is_path else "id": text}
        return cls(name=pin.name, source=source, table=table, url=pin.url, **key)

    def verdict(self, *, accepted: bool) -> Verdict:
        text = self.id or self.path
        identifier = Identifier(self.source, self.table, text, not self.id) if text else None
        return Verdict(accepted, self.name, Pin(NO_ENTITY, self.name, self.url, identifier))


class _List(BaseModel):
    name: _Text
    concept: _Text | None = None
    accepted: list[_Entity] = Field([], max_length=limits.EXAMPLES)
    rejected: list[_Entity] = Field([], max_length=limits.EXAMPLES)


class _File(BaseModel):
    suchlike_lists: Literal[1]  # the version of this format
    lists: list[_List]


def write_lists(index: Index, lists: Sequence[StoredList], path: Path) -> None:
    """Write the lists as the edits leave them: without hidden entities, and with merged ones."""

    def entities(saved: StoredList, *, accepted: bool) -> list[_Entity]:
        hidden, merged = index.rules.fates.hidden, index.rules.fates.merged
        pins = [it.pin for it in saved.verdicts if it.accepted == accepted]
        return [
            _Entity.of(pins_of(index, [merged[pin.entity]])[0] if pin.entity in merged else pin)
            for pin in pins
            if pin.entity not in hidden
        ]

    written = [
        _List(
            name=saved.name,
            concept=saved.concept,
            accepted=entities(saved, accepted=True),
            rejected=entities(saved, accepted=False),
        )
        for saved in lists
    ]
    text = _File(suchlike_lists=1, lists=written).model_dump_json(indent=1, exclude_defaults=True)
    path.write_text(f"{text}\n", encoding="utf-8")


def read_lists(path: Path) -> list[StoredList]:
    """Return the lists of a file, with pins that have yet to find their entities."""
    try:
        file = _File.model_validate_json("\n".join(read_lines(path, "utf-8")))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
        raise BadFileError(
            f"{path.name} is not a file of lists as `export` writes it. {cause}."
        ) from None
    return [
        StoredList(
            saved.name,
            saved.concept,
            (
                *(entity.verdict(accepted=True) for entity in saved.accepted),
                *(entity.verdict(accepted=False) for entity in saved.rejected),
            ),
        )
        for saved in file.lists
    ]
