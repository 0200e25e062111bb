"""Text in the form in which names are searched for: lower case, with words between spaces."""

import codecs
import unicodedata
from typing import NamedTuple

import numpy as np

from suchlike.loaders.features.corpus.partitions import Integers

# Scripts in which a word may start or end at any character, by their Unicode names.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_PADDING = "\0"  # a space that the original does not have

# C++ and C# are not C.
_ASCII = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "+#" else ord(" ")
    for byte in range(256)
).lower()


class _Letters(dict[int, str]):
    """What becomes of each character beyond ASCII: one character, and perhaps padding."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if unicodedata.category(character)[0] not in "LMN":
            folded = " "
        elif unicodedata.name(character, "").startswith(_UNSPACED):
            folded = _PADDING + character + _PADDING
        else:
            folded = (character.casefold() if character == "ς" else character.lower())[0]
        self[code] = folded
        return folded


_LETTERS = _Letters()


def _fold_run(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_LETTERS).encode(), error.end


# As an error handler, Python code sees only the runs that are not ASCII.
codecs.register_error("suchlike.fold", _fold_run)


def _encoded(text: str) -> bytes:
    return text.replace(_PADDING, " ").encode("ascii", "suchlike.fold")


def fold_name(name: str) -> str:
    """A name as it looks in folded text, without the spaces around it.

    >>> fold_name("Île-de-France!"), fold_name("C++")
    ('île de france', 'c++')
    """
    return _encoded(name).translate(_ASCII).decode().strip()


def folded_words(text: str) -> list[bytes]:
    """The words of folded text, in UTF-8."""
    return _encoded(text).translate(_ASCII).split()


class Folded(NamedTuple):
    text: bytes
    extra: Integers  # the bytes that do not start a character of the original

    def original(self, offsets: Integers) -> Integers:
        """Where bytes of the folded text are in the original.

        >>> folded = fold("Été à Paris")
        >>> folded.original(np.array([folded.text.index(b"paris")]))
        array([6])
        """
        return offsets - np.searchsorted(self.extra, offsets)


def fold(text: str) -> Folded:
    encoded = _encoded(text)
    signed = np.frombuffer(encoded, np.int8)
    unusual = np.flatnonzero(signed <= 0)
    is_extra = (signed[unusual] < -64) | (signed[unusual] == 0)  # UTF-8 continuations, padding
    return Folded(encoded.translate(_ASCII), unusual[is_extra])
