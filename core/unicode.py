"""The one form in which text is kept, so that words which read the same are the same."""

import re
import unicodedata

# Not all of NFKC, which makes "103" of 10³ and "JavaTM" of Java™, and takes the full-width commas
# and stops of Chinese and Japanese for ones that a space follows.
_VARIANTS = re.compile(
    "["
    "\xa0\u2000-\u200a\u202f\u205f\u3000"  # spaces
    "\xad\u200b\u200e\u200f\u2060\ufeff"  # soft hyphens and other marks that are not seen
    "\u2010\u2011"  # hyphens
    "\u0132\u0133\ufb00-\ufdff\ufe70-\ufefc"  # ligatures and presentation forms
    "\u2f00-\u2fd5"  # radicals, which PDF files give for the characters that look the same
    "\uff02-\uff07\uff0a\uff0b\uff0d-\uff19\uff20-\uffdc"  # full-width and half-width forms
    "\U0001d400-\U0001d7ff"  # bold and italic letters
    "]"
)
_BEYOND_NFKC = dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "") | {"‐": "-", "‑": "-"}
_SOFT_HYPHEN_SHOWN = re.compile("\xad(?=[ \t]*[\r\n])")


def normalise(text: str) -> str:
    r"""Return the text in NFC, with plain letters, spaces and hyphens for their variants.

    >>> normalise("ﬁbro\xadsis in Ｃ＋＋ at 10³")
    'fibrosis in C++ at 10³'
    """
    if text.isascii():
        return text
    text = _VARIANTS.sub(_plain, _SOFT_HYPHEN_SHOWN.sub("-", text))
    return unicodedata.normalize("NFC", text)


def _plain(variant: re.Match[str]) -> str:
    return _BEYOND_NFKC.get(variant[0], unicodedata.normalize("NFKC", variant[0]))
