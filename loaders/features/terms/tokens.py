"""Text to tokens, with no step of Python for each one.

A token is a word of `core.words`, several that a mark joins ("x-ray", "Node.js"), or another mark.
A form is a token's exact spelling.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.words import Character, class_of
from suchlike.loaders.features.corpus.sentences import END_MARKS, inner_stops
from suchlike.loaders.features.terms.arrays import Counts, Flags, Hashes, Numbers, grouped, mixed

WORD_CHARACTERS = 48  # a longer token is no word
_CHARACTERS_PER_READ = 4  # of 16 bits each
_MASKS = np.array([2 ** (16 * count) - 1 for count in range(5)], np.uint64)
_BEFORE_CAPITAL = [ord(mark) for mark in END_MARKS + ":\n"]
_JOINERS = "-'&_\u200c\u200d"  # the last two are written inside Persian and Indian words


class Tokens(NamedTuple):
    forms: NDArray[np.int32]  # for each token, the place of its form in the arrays below
    starts: NDArray[np.int32]  # for each token, its offset in the text
    hashes: Hashes
    initials: NDArray[np.uint8]  # the `Character` that each form starts with


def tokenise(text: str) -> tuple[Tokens, Counts]:
    """Return the tokens of a text, and its forms, counted in all and at the start of a sentence.

    >>> tokens, forms = tokenise("St. Louis's C++ (U.S.) dell'arte.")
    >>> forms.examples[tokens.forms].tolist()
    ['St.', 'Louis', "'s", 'C++', '(', 'U.S.', ')', "dell'", 'arte', '.']
    """
    text = text.replace("’", "'")
    wide = np.frombuffer((text + " " * 8).encode("utf-32-le", "replace"), np.uint32)
    codes = np.minimum(wide, 0xFFFF).astype(np.uint16)
    characters = _character_classes().take(codes)
    starts, stops = _spans(codes, characters, inner_stops(text).of_abbreviations)
    stops = np.minimum(stops, starts + WORD_CHARACTERS + 1)
    hashes = _hashes(codes, starts, stops - starts)
    forms, firsts = grouped(hashes)
    spellings = [
        text[start:stop]
        for start, stop in zip(starts[firsts].tolist(), stops[firsts].tolist(), strict=True)
    ]
    opens_sentence = np.append(True, np.isin(codes[starts], _BEFORE_CAPITAL))[:-1]
    counts = np.stack(
        [np.bincount(it, minlength=len(firsts)) for it in (forms, forms[opens_sentence])], axis=1
    )
    tokens = Tokens(forms, starts.astype(np.int32), hashes[firsts], characters[starts[firsts]])
    return tokens, Counts(tokens.hashes, counts, np.array(spellings, object))


@cache
def _character_classes() -> NDArray[np.uint8]:
    return np.array([class_of(chr(code)) for code in range(0x10000)], np.uint8)


def _spans(
    codes: NDArray[np.uint16], characters: NDArray[np.uint8], abbreviation_stops: Numbers
) -> tuple[Numbers, Numbers]:
    """Return where each token starts and stops."""
    in_word = characters > Character.MARK.value
    marks = np.flatnonzero(characters == Character.MARK.value)
    marks = marks[in_word[marks + 1] | (codes[marks] == ord(")"))]  # no other is part of a word
    belongs, cuts = _marks_in_words(codes, characters, marks)
    in_word[marks[belongs]] = in_word[abbreviation_stops] = True
    goes_on = np.zeros(len(codes) + 1, bool)  # whether a character is in its forerunner's token
    np.logical_and(in_word[1:], in_word[:-1], out=goes_on[1:-1])
    goes_on[cuts] = False
    shown = characters != Character.SPACE.value
    return np.flatnonzero(shown > goes_on[:-1]), np.flatnonzero(shown > goes_on[1:]) + 1


def _marks_in_words(
    codes: NDArray[np.uint16], characters: NDArray[np.uint8], marks: Numbers
) -> tuple[Flags, Numbers]:
    """Return which marks are part of a word, and the places where an apostrophe parts two words."""
    # A negative place is one of the spaces that were added to the text's end.
    code = {offset: codes[marks + offset] for offset in range(-2, 3)}
    kind = {offset: characters[marks + offset] for offset in range(-3, 3) if offset}
    word = {offset: found > Character.MARK.value for offset, found in kind.items()}
    digit = {offset: found == Character.DIGIT.value for offset, found in kind.items()}
    capital = {offset: found == Character.CAPITAL.value for offset, found in kind.items()}

    def is_any(offset: int, choices: str) -> Flags:
        found: Flags = np.any([code[offset] == ord(choice) for choice in choices], axis=0)
        return found

    inside, stop = word[-1] & word[1], is_any(0, ".")
    lacks_space = capital[1] & (kind[2] == Character.SMALL.value)  # as in "the end.Then"
    leading_stop = stop & is_any(-1, " \n(/,") & ~digit[1] & ~lacks_space  # .NET
    subsection = (  # 401(k)
        is_any(0, "(") & digit[-1] & is_any(2, ")")
        | is_any(0, ")") & digit[-3] & is_any(-2, "(") & word[-1]
    )
    in_number = digit[-1] & is_any(0, ",:") & digit[1]
    joins = is_any(0, _JOINERS) | stop & ~lacks_space | in_number
    belongs = inside & joins | leading_stop | subsection
    apostrophe = inside & is_any(0, "'")
    possessive = apostrophe & is_any(1, "s") & ~word[2]
    may_elide = apostrophe & (~capital[-1] | is_any(-1, "LD"))
    elision = may_elide & is_any(1, "aeiouhéèêAEIOUHÉÈÎ")
    return belongs, np.concatenate([marks[possessive], marks[elision] + 1])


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
