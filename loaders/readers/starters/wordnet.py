"""WordNet's nouns as a taxonomy. `docs/starters.md` gives the method."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.loaders.readers.starters.wordnet_files import Nouns, Offset, read_nouns
from suchlike.store.staged import StagedSource, add_aliases, add_entities, new_table

ANCESTOR_COUNTS = (8, 4, 2)  # of a parent, a grandparent and a great-grandparent
WHOLE_COUNT = 4
COMMON_SENSE_FACTOR = 2  # once for a word's first sense, and once for an attested one


class SynsetConcept(NamedTuple):
    relation: str  # "part of", "member of", or "" for the synset itself
    synset: Offset


def stage_wordnet(path: Path, work: Workspace, progress: Progress) -> StagedSource:
    """Only the first word of a synset is an entity, so that no list holds one thing twice."""
    with progress.stage("Reading WordNet"):
        nouns = read_nouns(path)
        meanings = _meanings(nouns)
        memberships = {word: _concept_counts(nouns, word, own) for word, own in meanings.items()}
        names = [nouns.synsets[own[0]].words[0] for own in meanings.values()]
        words = {word: number for number, word in enumerate(meanings)}

        used = {concept for counts in memberships.values() for concept in counts}
        concepts = _concepts_that_are_words(meanings, used, words)
        for concept in sorted(used - concepts.keys()):
            concepts[concept] = len(names)
            names.append(_distinct_name(nouns, concept))

        entities, isa, aliases = (new_table(work, it) for it in ("entities", "isa", "aliases"))
        add_entities(entities, names, [None] * len(names))
        edges = [
            (words[word], concepts[concept], count)
            for word, counts in memberships.items()
            for concept, count in counts.items()
            if words[word] != concepts[concept]
        ]
        entity, concept_number, count = np.array(edges).reshape(-1, 3).T.copy()
        isa.append(entity=entity, concept=concept_number, count=count)
        synonyms = dict(_synonyms(nouns, meanings))
        add_aliases(aliases, [words[word] for word in synonyms.values()], list(synonyms))
    work.report.say("Only nouns were read. The synonyms of a name are its aliases.")
    return StagedSource(entities, aliases=aliases, isa=isa)


def _meanings(nouns: Nouns) -> dict[str, list[Offset]]:
    """For each word, the synsets whose first word it is, commonest first."""
    meanings = defaultdict(list)
    for word, senses in nouns.senses.items():
        for offset in senses.synsets:
            if nouns.synsets[offset].words[0].lower() == word:
                meanings[word].append(offset)
    return dict(meanings)


def _concept_counts(nouns: Nouns, word: str, meanings: list[Offset]) -> dict[SynsetConcept, int]:
    senses, counts = nouns.senses[word], defaultdict[SynsetConcept, int](int)
    for offset in meanings:
        rank = senses.synsets.index(offset)
        factor = COMMON_SENSE_FACTOR ** ((rank == 0) + (rank < senses.attested))
        for concept, count in _concepts(nouns, offset).items():
            counts[concept] += factor * count
    return counts


def _concepts(nouns: Nouns, offset: Offset) -> dict[SynsetConcept, int]:
    """A synset's wholes and its nearer ancestors, each with its count."""
    counts = {SynsetConcept(*whole): WHOLE_COUNT for whole in nouns.synsets[offset].wholes}
    generation = [offset]
    for count in ANCESTOR_COUNTS:
        generation = [parent for it in generation for parent in nouns.synsets[it].hypernyms]
        for ancestor in generation:
            counts.setdefault(SynsetConcept("", ancestor), count)
    return counts


def _concepts_that_are_words(
    meanings: dict[str, list[Offset]], used: set[SynsetConcept], words: dict[str, int]
) -> dict[SynsetConcept, int]:
    """As a concept, a word is the commonest of its meanings that has members."""
    numbers = {}
    for word, own in meanings.items():
        if with_members := [offset for offset in own if SynsetConcept("", offset) in used]:
            numbers[SynsetConcept("", with_members[0])] = words[word]
    return numbers


def _distinct_name(nouns: Nouns, concept: SynsetConcept) -> str:
    """Such as "part of Asia", or "state (nation)" for a meaning other than the word's own."""
    synset = nouns.synsets[concept.synset]
    name, *synonyms = synset.words
    if concept.relation:
        return f"{concept.relation} {name}"
    hints = synonyms or [nouns.synsets[parent].words[0] for parent in synset.hypernyms]
    return f"{name} ({hints[0]})" if hints else name


def _synonyms(nouns: Nouns, meanings: dict[str, list[Offset]]) -> Iterator[tuple[str, str]]:
    """Each word that is first in no synset, and the first word of its commonest sense."""
    for word, senses in nouns.senses.items():
        spellings = nouns.synsets[senses.synsets[0]].words
        if word not in meanings and (first := spellings[0].lower()) in meanings:
            yield next((it for it in spellings if it.lower() == word), word), first
