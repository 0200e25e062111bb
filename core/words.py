"""The tokeniser: which characters make a word, and text as lower-case words between spaces.

Word counts, mentions and questions read these words. Terms read the same ones, and keep those
together that a hyphen or the like joins.
"""

import codecs
import unicodedata
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Scripts in which a word may start or end at any character, by their Unicode names.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_PADDING = "\0"  # a space that the original does not have


class Character(IntEnum):
    """A word is a run of the classes above `MARK`."""

    SPACE = 0
    MARK = 1  # punctuation, symbols and the line break
    DIGIT = 2
    SMALL = 3  # also the letters that have no case
    CAPITAL = 4


_BY_CATEGORY = {
    **dict.fromkeys(("Zs", "Zl", "Zp", "Cc"), Character.SPACE),
    **dict.fromkeys(("Nd", "Nl", "No"), Character.DIGIT),
    **dict.fromkeys(("Ll", "Lm", "Lo", "Mn", "Mc", "Me"), Character.SMALL),
    **dict.fromkeys(("Lu", "Lt"), Character.CAPITAL),
}
# C++ and C# are not C.
_BY_CHARACTER = {"+": Character.DIGIT, "#": Character.DIGIT, "\n": Character.MARK}


def class_of(character: str) -> Character:
    category = unicodedata.category(character)
    return _BY_CHARACTER.get(character) or _BY_CATEGORY.get(category, Character.MARK)


_ASCII = bytes(
    byte if byte > 127 or class_of(chr(byte)) > Character.MARK else ord(" ") for byte in range(256)
).lower()


class _Letters(dict[int, str]):
    """What becomes of each character beyond ASCII: one character, and perhaps padding."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if class_of(character) <= Character.MARK:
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
    """Return a name as it looks in folded text, without the spaces around it.

    >>> fold_name("Île-de-France!"), fold_name("C++")
    ('île de france', 'c++')
    """
    return _encoded(name).translate(_ASCII).decode().strip()


def folded_words(text: str) -> list[bytes]:
    """Return the words of a text in lower case, as UTF-8."""
    return _encoded(text).translate(_ASCII).split()


class Folded(NamedTuple):
    text: bytes
    extra: NDArray[np.int64]  # the bytes that do not start a character of the original

    def original(self, offsets: NDArray[np.int64]) -> NDArray[np.int64]:
        """Return the offset in the original text of each offset in the folded bytes.

        >>> folded = fold("Été à Paris")
        >>> folded.original(np.array([folded.text.index(b"paris")]))
        array([6])
        """
        return offsets - np.searchsorted(self.extra, offsets)


def fold(text: str) -> Folded:
    """Return the text in lower case, with a space for each character that is in no word."""
    encoded = _encoded(text)
    signed = np.frombuffer(encoded, np.int8)
    unusual = np.flatnonzero(signed <= 0)
    is_extra = (signed[unusual] < -64) | (signed[unusual] == 0)  # UTF-8 continuations, padding
    return Folded(encoded.translate(_ASCII), unusual[is_extra])
