"""The terms that a user declares, whatever the text would make of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from suchlike.core.report import Report
from suchlike.loaders.features.terms.arrays import Counts, Numbers
from suchlike.loaders.features.terms.phrases import PHRASE_TOKENS, padded
from suchlike.loaders.features.terms.tokens import tokenise
from suchlike.loaders.features.terms.vocabulary import Vocabulary

NEVER_USED = "Terms of the vocabulary that the text never uses were left out"


class DeclaredPhrases(NamedTuple):
    words: Numbers  # a row for each phrase, filled up with -1
    most_uses: Numbers  # those of its rarest word
    names: list[str]


class Declared:
    """The lines of a vocabulary, read as one text with a line for each."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._tokens, forms = tokenise("\n".join(names))
        # They join the text's forms, so that each has a word whatever its letter case.
        self.forms: Counts = forms._replace(counts=np.zeros_like(forms.counts))

    def phrases(self, vocabulary: Vocabulary, report: Report) -> DeclaredPhrases:
        """Return the distinct phrases whose words the text has, and count the other lines."""
        offsets = np.cumsum([0, *(len(name) + 1 for name in self._names)])
        starts = self._tokens.starts.searchsorted(offsets[:-1])
        lengths = self._tokens.starts.searchsorted(offsets[1:] - 1) - starts
        words = vocabulary.words[vocabulary.forms_of(self._tokens)][self._tokens.forms]
        rows = padded(words, starts, lengths)
        most_uses = np.where(rows < 0, np.inf, vocabulary.counts[rows]).min(axis=1)
        kept: dict[bytes, int] = {}
        for line, name in enumerate(self._names):
            if lengths[line] > PHRASE_TOKENS:
                what = f"Terms of the vocabulary with over {PHRASE_TOKENS} tokens were left out"
                report.count(what, f'"{name}"')
            elif not most_uses[line]:
                report.count(NEVER_USED, f'"{name}"')
            else:
                kept.setdefault(rows[line].tobytes(), line)
        lines = list(kept.values())
        names = [self._names[line] for line in lines]
        return DeclaredPhrases(rows[lines], most_uses[lines].astype(np.int64), names)
