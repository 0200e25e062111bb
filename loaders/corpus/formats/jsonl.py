"""JSON Lines: an object for each page. An array or a run of indented objects is read too."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.loaders.corpus.formats.pieces import (
    check_size,
    in_batches,
    page_too_long,
    storable,
    tidy_name,
    tidy_names,
)
from suchlike.loaders.corpus.pages import Corpus, Link, Page, Piece
from suchlike.loaders.files import read_lines, uncompressed

Record = tuple[int, str]  # a line number, and the JSON that starts there

# Numbers stay as they are written, since 1984 and 3.10 are titles.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
_BETWEEN_OBJECTS = re.compile(r"[\s,]*")
_BLANK = " \t\r\n\ufeff\x1a"


def open_jsonl(paths: Sequence[Path], encoding: str) -> Corpus:
    pieces = chain.from_iterable(_pieces(path, encoding) for path in paths)
    return Corpus(uncompressed(paths[0]).stem, pieces)


def _pieces(path: Path, encoding: str) -> Iterator[Piece]:
    for records in in_batches(_records(path, encoding), lambda record: len(record[1])):
        yield partial(_pages, path.name, records)


def _records(path: Path, encoding: str) -> Iterator[Record]:
    lines = enumerate(read_lines(path, encoding), 1)
    for number, line in lines:
        record = line.strip(_BLANK)
        if record.startswith("[") or record == "{":
            rest = chain([line.lstrip(_BLANK)], (line for _, line in lines))
            yield from _spread_records(path.name, number, rest)
        elif record:
            yield number, record


def _spread_records(file: str, number: int, lines: Iterator[str]) -> Iterator[Record]:
    """The objects of an array or of indented JSON, whose ends only a parser can find."""
    text, open_arrays = "", 0
    for batch in chain(in_batches(lines, len), [[]]):
        text, done = text + "".join(batch), 0
        while True:
            gap = _BETWEEN_OBJECTS.match(text, done)
            start = gap.end() if gap else done
            number, done = number + text.count("\n", done, start), start
            if start == len(text):
                break
            if text[start] == ("]" if open_arrays else "["):
                open_arrays, done = 1 - open_arrays, start + 1
                continue
            try:
                done = _DECODER.raw_decode(text, start)[1]
            except (json.JSONDecodeError, RecursionError) as error:
                # An object that the batch cut short fails at its very end.
                if batch and getattr(error, "pos", 0) >= len(text.rstrip()):
                    break
                raise _not_json(file, number - text.count("\n", 0, start), error) from None
            yield number, text[start:done]
            number += text.count("\n", start, done)
        text = text[done:]
        if len(text) > limits.LINE_CHARACTERS:
            raise page_too_long(f"{file}, line {number}")
    if open_arrays:
        raise BadFileError(f"{file}, line {number}: the array never ends. Is the file cut short?")


def _not_json(file: str, first_line: int, error: Exception) -> BadFileError:
    line, cause = first_line, "it is nested too deeply"
    if isinstance(error, json.JSONDecodeError):
        line, cause = first_line + error.lineno - 1, f"{error.msg}: column {error.colno}"
    return BadFileError(
        f"{file}, line {line}: this is not JSON ({cause}). "
        'Write each page on a line, as in {"title": "Mars", "text": "Mars is a planet."}.'
    )


def _pages(file: str, records: list[Record]) -> Iterator[Page]:
    for number, record in records:
        try:
            value = _DECODER.decode(record.removesuffix(","))
        except (json.JSONDecodeError, RecursionError) as error:
            raise _not_json(file, number, error) from None
        yield _page(value, f"{file}, line {number}")


def _page(value: Any, place: str) -> Page:
    if not isinstance(value, dict):
        raise BadFileError(f'{place}: a page must be an object with "title" and "text".')
    fields = {key.strip().lower(): item for key, item in value.items()}
    if "title" not in fields or not fields.keys() & {"text", "links", "categories"}:
        missing = "text" if "title" in fields else "title"
        found = ", ".join(json.dumps(key[:40]) for key in list(value)[:10]) or "none"
        raise BadFileError(f'{place}: the page has no "{missing}". Its keys are: {found}.')

    def text_of(key: str) -> str:
        item = fields.get(key)
        if item is not None and not isinstance(item, str):
            raise BadFileError(f'{place}: "{key}" must be text.')
        return storable(item or "")

    def names_of(key: str) -> list[str]:
        item = fields.get(key)
        names = item if isinstance(item, list) else [item]
        if not all(name is None or isinstance(name, str) for name in names):
            raise BadFileError(f'{place}: "{key}" must be a list of names, as in ["Mars"].')
        return [name for name in names if name]

    title, text = tidy_name(text_of("title")), text_of("text")
    if not title:
        raise BadFileError(f'{place}: the "title" is empty. Give the page one, or leave it out.')
    check_size(title, text, place)
    return Page(
        title,
        text,
        links=[Link(target) for target in map(tidy_name, names_of("links")) if target],
        categories=tidy_names(names_of("categories")),
        aliases=tidy_names(names_of("aliases")),
        url=text_of("url").strip() or None,
    )
