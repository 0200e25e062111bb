"""Three passes over the text: for its words, for its phrases, and for the uses of its terms."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from suchlike.core import limits
from suchlike.core.report import Report
from suchlike.loaders.features.corpus.partitions import Partition, Partitions
from suchlike.loaders.features.corpus.workers import Result, Shared
from suchlike.loaders.features.terms.abbreviations import (
    Definitions,
    Words,
    agreed,
    find_definitions,
)
from suchlike.loaders.features.terms.arrays import Counts, Numbers, Tally
from suchlike.loaders.features.terms.declared import Declared, DeclaredPhrases
from suchlike.loaders.features.terms.enumerations import Enumerations
from suchlike.loaders.features.terms.matching import PhraseMatcher
from suchlike.loaders.features.terms.phrases import (
    CANDIDATES,
    PHRASE_TOKENS,
    count_candidates,
    is_term,
)
from suchlike.loaders.features.terms.tokens import tokenise
from suchlike.loaders.features.terms.uses import Survey, Tokenised, Uses, observe
from suchlike.loaders.features.terms.vocabulary import FORMS, Vocabulary, make_vocabulary

# A term has at least two uses in a small corpus, and more as the corpus has more tokens.
LEAST_USES = {0: 2, 1_000_000: 3, 10_000_000: 4}
# A sample of a term's uses says as much as all of them. With these bounds, so does the memory.
USES_OF_A_TERM = 500
USES = 6_000_000
ENUMERATED = 3_000_000  # items


class Places(NamedTuple):
    """For each phrase, where it is best quoted. Its part is -1 if it is nowhere."""

    parts: Numbers
    starts: Numbers
    stops: Numbers


@dataclass
class Findings:
    """What the passes found. Phrases are numbered from 0, and several may prove to be one term."""

    vocabulary: Vocabulary
    forms: Counts  # with those that the vocabulary leaves out
    least_uses: int
    phrases: Numbers  # a row of words for each, filled up with -1
    declared: list[str]  # the names of the first phrases, which the user declared
    left_out: Numbers  # rows of words too: the phrases past the limit on terms
    long_forms: dict[int, int]  # of the phrases that are abbreviations
    spellings: Counts  # as in `Observed`
    uses: Uses
    enumerations: Enumerations
    places: Places


def read_text(partitions: Partitions, declared: Declared, folder: Path, report: Report) -> Findings:
    """Find the phrases of a text and their uses. Tokens wait in `folder` between the passes."""
    passes = _Passes(partitions, folder)
    forms = passes.count_forms()
    vocabulary = make_vocabulary(forms, declared.forms)
    tokens = int(forms.counts[:, 0].sum())
    least_uses = max(uses for size, uses in LEAST_USES.items() if tokens >= size)
    candidates, abbreviations = passes.count_phrases(vocabulary)
    candidates = candidates.take(candidates.counts[:, 0] >= least_uses)
    candidates = candidates.take(is_term(candidates, vocabulary, least_uses))
    phrases, counts = _with_single_words(candidates, vocabulary, least_uses)
    own = declared.phrases(vocabulary, report)
    phrases, counts = _with_declared(phrases, counts, own)
    left_out = phrases[limits.TERMS :].copy()
    phrases, counts, long_forms = _with_abbreviations(
        phrases[: limits.TERMS], counts[: limits.TERMS], abbreviations
    )
    names, word_count = own.names[: limits.TERMS], len(vocabulary.counts)
    survey = Survey(
        vocabulary,
        PhraseMatcher.of(phrases, word_count),
        PhraseMatcher.of(phrases[: len(names)], word_count) if names else None,
        np.isin(np.arange(len(phrases)), list(long_forms)),
        _kept_shares(counts).astype(np.float32),
        ENUMERATED // len(partitions),
    )
    observed = passes.observe(survey)
    return Findings(vocabulary, forms, least_uses, phrases, names, left_out, long_forms, *observed)


def _with_single_words(
    candidates: Counts, vocabulary: Vocabulary, least_uses: int
) -> tuple[Numbers, Numbers]:
    """Add the words that recur outside phrases. Return all, commonest first, with counts."""
    words, counts = candidates.examples, candidates.counts[:, 0]
    within = np.bincount(words[words >= 0], np.repeat(counts, (words >= 0).sum(axis=1)))
    alone = vocabulary.counts.copy()
    alone[: len(within)] -= within.astype(np.int64)
    alone = np.maximum(alone, vocabulary.counts // 10)  # candidates overlap
    singles = np.flatnonzero(vocabulary.may_be_term & (alone >= least_uses))
    rows = np.full((len(singles), PHRASE_TOKENS), -1, np.int32)
    rows[:, 0] = singles
    counts = np.concatenate([alone[singles], counts])
    order = np.argsort(-counts, kind="stable")
    return np.concatenate([rows, words])[order], counts[order]


def _with_declared(
    phrases: Numbers, counts: Numbers, declared: DeclaredPhrases
) -> tuple[Numbers, Numbers]:
    """Put the declared phrases first."""
    own = set(map(bytes, declared.words.astype(phrases.dtype)))
    is_other = [bytes(row) not in own for row in phrases] if own else slice(None)
    return (
        np.concatenate([declared.words, phrases[is_other]]),
        np.concatenate([declared.most_uses, counts[is_other]]),
    )


def _with_abbreviations(
    phrases: Numbers, counts: Numbers, abbreviations: dict[int, Words]
) -> tuple[Numbers, Numbers, dict[int, int]]:
    """Add the long forms of the phrases that are abbreviations, however rare, and the reverse."""
    numbers = {row: at for at, row in enumerate(map(tuple, phrases.tolist()))}
    long_forms = {}
    for short, long in abbreviations.items():
        rows = [(*words, *[-1] * (PHRASE_TOKENS - len(words))) for words in ((short,), long)]
        if any(row in numbers for row in rows):
            short_phrase, long_phrase = (numbers.setdefault(row, len(numbers)) for row in rows)
            long_forms[short_phrase] = long_phrase
    added = np.array(list(numbers)[len(phrases) :], np.int32).reshape(-1, PHRASE_TOKENS)
    return np.concatenate([phrases, added]), np.pad(counts, (0, len(added)), "edge"), long_forms


def _kept_shares(counts: Numbers) -> np.ndarray:
    most = float(USES_OF_A_TERM)
    while np.minimum(counts, most).sum() > USES:
        most *= 0.9
    return most / np.maximum(counts, 1)


class _Passes:
    def __init__(self, partitions: Partitions, folder: Path) -> None:
        self._partitions = partitions
        self._files = [folder / str(part) for part in range(len(partitions))]

    def count_forms(self) -> Counts:
        tally = Tally(FORMS)
        found = self._partitions.map("Looking for terms", _tokenise, None)
        for file, (text, forms) in zip(self._files, found, strict=True):
            file.write_bytes(text)
            tally.add(forms)
        return tally.total()

    def count_phrases(self, vocabulary: Vocabulary) -> tuple[Counts, dict[int, Words]]:
        tally, definitions = Tally(CANDIDATES), Counter[tuple[int, Words]]()
        word_pages = np.zeros(len(vocabulary.counts), np.int64)
        for candidates, defined in self._map("Counting phrases", _count_phrases, vocabulary):
            tally.add(candidates)
            definitions.update(defined.pages)
            word_pages[defined.words] += defined.word_pages
        return tally.total(), agreed(definitions, word_pages)

    def observe(self, survey: Survey) -> tuple[Counts, Uses, Enumerations, Places]:
        spellings, uses, enumerations = Tally(FORMS), [], []
        size, lists = len(survey.kept_uses), 0
        merits, places = np.full(size, -1), Places(*np.full((3, size), -1))
        for part, found in enumerate(self._map("Reading terms in context", observe, survey)):
            spellings.add(found.spellings)
            uses.append(found.uses)
            numbers, items = found.enumerations
            enumerations.append(Enumerations((numbers + lists).astype(np.int32), items))
            lists += int(numbers.max(initial=0)) + 1
            is_better = found.quotable.merits > merits[found.quotable.terms]
            terms, *better = (column[is_better] for column in found.quotable)
            merits[terms], places.starts[terms], places.stops[terms] = better
            places.parts[terms] = part
        return (
            spellings.total(),
            Uses(*map(np.concatenate, zip(*uses, strict=True))),
            Enumerations(*map(np.concatenate, zip(*enumerations, strict=True))),
            places,
        )

    def _map(
        self, label: str, function: Callable[[Shared, Tokenised], Result], shared: Shared
    ) -> Iterator[Result]:
        jobs = ((part, file.read_bytes()) for part, file in enumerate(self._files))
        with self._partitions.progress.stage(label, len(self._files)) as advance:
            for result in self._partitions.workers.map(_on_tokens, (function, shared), jobs):
                yield result
                advance(1)


def _tokenise(_: None, partition: Partition) -> tuple[bytes, Counts]:
    tokens, forms = tokenise(partition.text)
    return pickle.dumps((tokens, partition.starts, partition.enumerations)), forms


def _on_tokens(
    task: tuple[Callable[[Shared, Tokenised], Result], Shared], job: tuple[int, bytes]
) -> Result:
    (function, shared), (part, pickled) = task, job
    return function(shared, Tokenised(part, *pickle.loads(pickled)))


def _count_phrases(vocabulary: Vocabulary, text: Tokenised) -> tuple[Counts, Definitions]:
    reading = vocabulary.read(text.tokens)
    candidates = count_candidates(reading, text.marked_items(), vocabulary)
    return candidates, find_definitions(reading, text.token_pages(), vocabulary)
