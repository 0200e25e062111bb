"""Keeping hidden names out of stored text: the words of features, quotations and cells."""

import re
from collections.abc import Iterable, Iterator

from suchlike.core.english import singular_phrase
from suchlike.core.names import are_distinct_symbols, name_key

ELLIPSIS = "…"

_TOKEN = re.compile(r"[^\W_]+|[^\w\s]")
_LIST_SEPARATOR = ", "


class HiddenNames:
    """Finds names as whole words, in any letter case that does not make another symbol.

    >>> hidden = HiddenNames(["tweed", "Harris_wool", "CO"])
    >>> hidden.redact("Tweeds, tweedy Harris wool, CO and Co.")
    '…, tweedy …, … and Co.'
    >>> hidden.redact_label("linen, tweed, flannel"), hidden.redact_label("tweed, …")
    ('linen, flannel', '')
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._spellings: dict[tuple[str, ...], list[str]] = {}
        self._lengths: dict[str, set[int]] = {}  # in tokens, of the names that start with a token
        for name in names:
            if tokens := _folded(_TOKEN.findall(name)):
                self._spellings.setdefault(tokens, []).append(name)
                self._lengths.setdefault(tokens[0], set()).add(len(tokens))

    def __bool__(self) -> bool:
        return bool(self._spellings)

    def redact(self, text: str) -> str:
        """Return a text with an ellipsis in place of each hidden name."""
        pieces, done = [], 0
        for start, end in self._spans(text) if self else ():
            pieces += [text[done:start], ELLIPSIS]
            done = end
        return "".join([*pieces, text[done:]])

    def redact_label(self, label: str) -> str:
        """Return a feature's words without hidden names, or "" if it has no other words.

        A hidden item of a list is left out whole, and so is a value such as "fabric: tweed".
        """
        redacted = self.redact(label)
        if redacted == label:
            return label
        items = redacted.split(_LIST_SEPARATOR)
        items = [item for item in items if item.rpartition(": ")[2] != ELLIPSIS]
        return _LIST_SEPARATOR.join(items)

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the longest hidden name at each place, from left to right."""
        matches = list(_TOKEN.finditer(text))
        tokens, end = _folded(match[0] for match in matches), 0
        for first, token in enumerate(tokens):
            for length in sorted(self._lengths.get(token, ()), reverse=True):
                start, last = matches[first].start(), first + length
                if start < end or last > len(tokens):
                    continue
                written = text[start : matches[last - 1].end()]
                spellings = self._spellings.get(tokens[first:last], ())
                if not all(_is_other_symbol(written, name) for name in spellings):
                    end = start + len(written)
                    yield start, end


def _folded(tokens: Iterable[str]) -> tuple[str, ...]:
    return tuple(singular_phrase(name_key(token)) for token in tokens)


def _is_other_symbol(written: str, name: str) -> bool:
    """Running text has its letter case right, so "us" is not US."""
    is_abbreviation = name.isupper() and written.islower() and len(name) <= 3
    return is_abbreviation or (
        name_key(written) == name_key(name) and are_distinct_symbols(written, name)
    )
