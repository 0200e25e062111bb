"""JSON Lines: a value on each line. An array or a run of indented objects is read too."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from suchlike.core import limits
from suchlike.core.batching import runs_of_size
from suchlike.core.errors import BadFileError, LimitError
from suchlike.loaders.readers.files import read_lines

JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}
BATCH_CHARACTERS = 2**21

Encoded = tuple[int, str]  # a line number, and the JSON that starts there


class Fraction(str):
    """A number with a decimal point or an exponent, as it is written."""


# Numbers stay as they are written, since 1984 and 3.10 are names.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=Fraction, strict=False)
_BETWEEN_OBJECTS = re.compile(r"[\s,]*")
_BLANK = " \t\r\n\ufeff\x1a"


def read_objects(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with the line on which it starts. Numbers are text, as they are written."""
    for line, encoded in read_encoded(path, encoding):
        value = decode(path.name, line, encoded)
        if not isinstance(value, dict):
            raise BadFileError(f"{path.name}, line {line}: this is not a JSON object.")
        yield line, value


def read_encoded(path: Path, encoding: str) -> Iterator[Encoded]:
    """The values before they are decoded, which another core can then do."""
    lines = enumerate(read_lines(path, encoding), 1)
    for number, line in lines:
        encoded = line.strip(_BLANK)
        if encoded.startswith("[") or encoded == "{":
            rest = chain([line.lstrip(_BLANK)], (line for _, line in lines))
            yield from _spread_values(path.name, number, rest)
        elif encoded:
            yield number, encoded


def decode(file: str, line: int, encoded: str) -> Any:
    try:
        return _DECODER.decode(encoded.removesuffix(","))
    except (json.JSONDecodeError, RecursionError) as error:
        raise _not_json(file, line, error) from None


def _spread_values(file: str, number: int, lines: Iterator[str]) -> Iterator[Encoded]:
    """The objects of an array or of indented JSON, whose ends only a parser can find."""
    text, open_arrays = "", 0
    for batch in chain(runs_of_size(lines, len, BATCH_CHARACTERS), [[]]):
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
            raise LimitError(
                f"{file}, line {number}: "
                f"the object is longer than {limits.LINE_CHARACTERS:,} characters."
            )
    if open_arrays:
        raise BadFileError(f"{file}, line {number}: the array never ends. Is the file cut short?")


def _not_json(file: str, first_line: int, error: Exception) -> BadFileError:
    line, cause = first_line, "it is nested too deeply"
    if isinstance(error, json.JSONDecodeError):
        line, cause = first_line + error.lineno - 1, f"{error.msg}: column {error.colno}"
        if error.pos >= len(written := error.doc.rstrip()):
            line, cause = first_line + written.count("\n"), "it stops too soon"
    return BadFileError(
        f"{file}, line {line}: this is not JSON ({cause}). Write each object on a line of its own."
    )
