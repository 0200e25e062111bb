"""A source's features and details, with hidden names taken out of their text."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from suchlike.index import kinds
from suchlike.index.features import CELL_END, CELLS, TITLE_END, Features, SourceFeatures
from suchlike.index.hidden import ELLIPSIS, HiddenNames
from suchlike.index.kinds import Kind
from suchlike.index.lists import Ids
from suchlike.index.vectors import PASSAGES

if TYPE_CHECKING:
    from suchlike.core.workspace import Workspace

# The kinds whose labels are shown as reasons, and those whose labels only store words.
_WORDED = (kinds.WORD, kinds.ATTRIBUTE, kinds.LIST, kinds.SLOT, kinds.HEAD)
_WORD_STORES = (kinds.USED_WORD, kinds.VOCABULARY)


class RedactedFeatures(SourceFeatures):
    """A feature whose words are only a hidden name has an empty label, and answers skip it."""

    hidden: Callable[[], HiddenNames]  # worked out when text is first read

    def labels(self, kind: Kind, features: Ids) -> list[str]:
        labels = super().labels(kind, features)
        if kind not in _WORDED:
            return labels
        # A feature that leads to an entity is named after it, and that entity is visible.
        subjects, redact = self.subjects(kind, features).tolist(), self.hidden().redact_label
        rows = zip(labels, subjects, strict=True)
        return [label if subject >= 0 else redact(label) for label, subject in rows]

    def details(self, name: str, entities: list[int]) -> list[str]:
        texts = super().details(name, entities)
        if redact := _DETAILS.get(name):
            return [text and redact(self.hidden(), text) for text in texts]
        return texts

    def as_tables(self, kind: Kind, work: "Workspace") -> Features:
        features, hidden = super().as_tables(kind, work), self.hidden()
        if features.labels is None or kind not in (*_WORDED, *_WORD_STORES):
            return features
        redacted = work.mapped(
            f"SELECT label FROM {features.labels} WHERE subject IS NULL",
            hidden.redact_label if kind in _WORDED else lambda label: _words(hidden, label),
        )
        labels = work.table(
            f"""SELECT feature, if(subject IS NULL, mapped, label) AS label, subject
                FROM {features.labels} LEFT JOIN {redacted} ON text = label"""
        )
        return replace(features, labels=labels)


def _words(hidden: HiddenNames, label: str) -> str:
    """Redact a store of words one by one, which keeps the numbers between them in their places."""
    return " ".join(it if it.isdigit() else hidden.redact(it) for it in label.split(" "))


def _cells(hidden: HiddenNames, text: str) -> str:
    cells = (cell.partition(TITLE_END) for cell in text.split(CELL_END)[:-1])
    redacted = ((title, hidden.redact(value)) for title, _, value in cells)
    return "".join(f"{title}{TITLE_END}{it}{CELL_END}" for title, it in redacted if it != ELLIPSIS)


def _missing_links(hidden: HiddenNames, text: str) -> str:
    """The detail maps the key of each target to a line, the words to link, and their sentence."""
    places = {
        key: [line, words, hidden.redact(sentence)]
        for key, (line, words, sentence) in json.loads(text).items()
        if hidden.redact(key) != ELLIPSIS
    }
    return json.dumps(places)


def _passages(hidden: HiddenNames, text: str) -> str:
    return json.dumps(list(map(hidden.redact, json.loads(text))))


_DETAILS: dict[str, Callable[[HiddenNames, str], str]] = {
    "sentence": HiddenNames.redact,
    CELLS: _cells,
    PASSAGES: _passages,
    kinds.MISSING_LINK.name: _missing_links,
}
