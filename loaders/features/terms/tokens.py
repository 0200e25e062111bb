"""Text to tokens, with no step of Python for each one. A form is a token's exact spelling."""

import unicodedata
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.loaders.features.terms.arrays import Counts, Flags, Hashes, Numbers, grouped, mixed

WORD_CHARACTERS = 48  # a longer token is no word
_CHARACTERS_PER_READ = 4  # of 16 bits each
_MASKS = np.array([2 ** (16 * count) - 1 for count in range(5)], np.uint64)
_SENTENCE_ENDS = [ord(mark) for mark in ".!?:\n"]
_TITLES = ("St", "Mt", "Ft", "Dr", "Mr", "Ms")


class Character(IntEnum):
    SPACE = 0
    MARK = 1  # punctuation, symbols and the line break
    DIGIT = 2
    SMALL = 3  # also the letters that have no case
    CAPITAL = 4


class Tokens(NamedTuple):
    forms: NDArray[np.int32]  # for each token, the place of its form in the arrays below
    starts: NDArray[np.int32]  # for each token, its offset in the text
    hashes: Hashes
    initials: NDArray[np.uint8]  # the `Character` that each form starts with


def tokenise(text: str) -> tuple[Tokens, Counts]:
    """The tokens of a text, and its forms, counted in all and at the start of a sentence.

    >>> tokens, forms = tokenise("St. Louis's C++ (U.S.) dell'arte.")
    >>> forms.examples[tokens.forms].tolist()
    ['St.', 'Louis', "'s", 'C++', '(', 'U.S.', ')', "dell'", 'arte', '.']
    """
    text = text.replace("’", "'")
    wide = np.frombuffer((text + " " * 8).encode("utf-32-le", "replace"), np.uint32)
    codes = np.minimum(wide, 0xFFFF).astype(np.uint16)
    characters = _character_classes().take(codes)
    starts, stops = _spans(codes, characters)
    stops = np.minimum(stops, starts + WORD_CHARACTERS + 1)
    hashes = _hashes(codes, starts, stops - starts)
    forms, firsts = grouped(hashes)
    spellings = [
        text[start:stop]
        for start, stop in zip(starts[firsts].tolist(), stops[firsts].tolist(), strict=True)
    ]
    opens_sentence = np.append(True, np.isin(codes[starts], _SENTENCE_ENDS))[:-1]
    counts = np.stack(
        [np.bincount(it, minlength=len(firsts)) for it in (forms, forms[opens_sentence])], axis=1
    )
    tokens = Tokens(forms, starts.astype(np.int32), hashes[firsts], characters[starts[firsts]])
    return tokens, Counts(tokens.hashes, counts, np.array(spellings, object))


@cache
def _character_classes() -> NDArray[np.uint8]:
    by_category = {
        **dict.fromkeys(("Zs", "Zl", "Zp", "Cc"), Character.SPACE),
        **dict.fromkeys(("Nd", "Nl", "No"), Character.DIGIT),
        **dict.fromkeys(("Ll", "Lm", "Lo", "Mn", "Mc", "Pc"), Character.SMALL),
        **dict.fromkeys(("Lu", "Lt"), Character.CAPITAL),
    }
    categories = map(unicodedata.category, map(chr, range(0x10000)))
    classes = np.array([by_category.get(name, Character.MARK) for name in categories], np.uint8)
    classes[ord("\n")] = Character.MARK
    classes[[0xAD, 0x200C, 0x200D]] = Character.SMALL  # the soft hyphen and the joiners
    return classes


def _spans(codes: NDArray[np.uint16], characters: NDArray[np.uint8]) -> tuple[Numbers, Numbers]:
    """A token is a run of letters and digits with the marks that belong to it, or another mark."""
    in_word = characters > Character.MARK.value
    marks = np.flatnonzero(characters == Character.MARK.value)
    marks = marks[in_word[marks - 1] | (codes[marks - 1] == ord("+"))]  # no other is part of one
    belongs, cuts = _marks_in_words(codes, characters, marks)
    in_word[marks[belongs]] = True
    goes_on = np.zeros(len(codes) + 1, bool)  # whether a character is in its forerunner's token
    np.logical_and(in_word[1:], in_word[:-1], out=goes_on[1:-1])
    goes_on[cuts] = False
    shown = characters != Character.SPACE.value
    return np.flatnonzero(shown > goes_on[:-1]), np.flatnonzero(shown > goes_on[1:]) + 1


def _marks_in_words(
    codes: NDArray[np.uint16], characters: NDArray[np.uint8], marks: Numbers
) -> tuple[Flags, Numbers]:
    """Which marks are part of a word, and the places at which an apostrophe parts two words."""
    # A negative place is one of the spaces that were added to the text's end.
    code = {offset: codes[marks + offset] for offset in range(-2, 2)}
    kind = {offset: characters[marks + offset] for offset in range(-4, 4) if offset}
    word = {offset: found > Character.MARK.value for offset, found in kind.items()}
    capital = {offset: found == Character.CAPITAL.value for offset, found in kind.items()}

    def is_any(offset: int, choices: str) -> Flags:
        found: Flags = np.any([code[offset] == ord(choice) for choice in choices], axis=0)
        return found

    inside, stop = word[-1] & word[1], is_any(0, ".")
    starts_sentence = capital[1] & (kind[2] == Character.SMALL.value)
    dotted = is_any(-2, ".") & capital[-1] & word[-3]
    initial = capital[-1] & ~word[-2] & ~is_any(-1, "IVX") & is_any(1, " ") & capital[2]
    initial[initial] = _follows_name(characters, marks[initial] - 2)
    pairs = code[-2].astype(np.uint32) << 16 | code[-1]
    title = ~word[-3] & np.isin(pairs, [ord(it[0]) << 16 | ord(it[1]) for it in _TITLES])
    sign = is_any(0, "+#") & ~word[1] & (capital[-1] | is_any(-1, "+") & capital[-2])
    belongs = (
        inside & is_any(0, "-‐‑'&")
        | stop & (inside & ~starts_sentence | dotted | initial | title)
        | sign
    )
    apostrophe = inside & is_any(0, "'")
    possessive = apostrophe & is_any(1, "s") & ~word[2]
    may_elide = apostrophe & (~capital[-1] | is_any(-1, "LD"))
    elision = may_elide & is_any(1, "aeiouhéèêAEIOUHÉÈÎ")
    return belongs, np.concatenate([marks[possessive], marks[elision] + 1])


def _follows_name(characters: NDArray[np.uint8], spaces: Numbers) -> Flags:
    """Whether the word before each space has a capital: "John F. Kennedy", not "vitamin C. It"."""
    before = characters.take(spaces[:, None] - np.arange(1, 16), mode="clip")
    length = (before == Character.SPACE.value).argmax(axis=1)
    found: Flags = before[np.arange(len(spaces)), length - 1] == Character.CAPITAL.value
    return found


def _hashes(codes: NDArray[np.uint16], starts: Numbers, lengths: Numbers) -> Hashes:
    reads = np.ndarray(len(codes) - _CHARACTERS_PER_READ, "<u8", codes, strides=codes.strides)
    hashes = mixed(reads[starts] & _MASKS.take(lengths, mode="clip"), np.array([1]))
    done = _CHARACTERS_PER_READ
    longer = np.flatnonzero(lengths > done)
    while len(longer):
        left = lengths[longer] - done
        more = reads[starts[longer] + done] & _MASKS.take(left, mode="clip")
        hashes[longer] = mixed(hashes[longer], more)
        longer, done = longer[left > _CHARACTERS_PER_READ], done + _CHARACTERS_PER_READ
    return hashes
