"""Phrases become terms: each has a name, aliases and an entity, which may be a page already."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.names import name_key
from suchlike.core.workspace import Table
from suchlike.loaders.features.corpus.titles import Titles
from suchlike.loaders.features.terms.arrays import Numbers, changes
from suchlike.loaders.features.terms.passes import Findings

BASE_FORM_BONUS = 10  # a plural is the name only if it is this many times as common


class PhraseSpellings(NamedTuple):
    """Every spelling of every phrase. Those of a phrase are together, the usual one first."""

    phrases: Numbers
    texts: NDArray[np.object_]
    keys: NDArray[np.object_]
    uses: Numbers
    usual: dict[int, int]  # for each phrase that is used, the place of its usual spelling


class Terms(NamedTuple):
    """Terms are numbered from 0, in the order of their entities."""

    of_phrases: Numbers  # the term of each phrase, or -1
    entities: Numbers
    phrases: Numbers  # the phrase that names each term
    names: list[str]
    uses: Numbers


def spellings_of(found: Findings) -> PhraseSpellings:
    phrases, forms = found.spellings.examples[:, 0], found.spellings.examples[:, 1:]
    uses, within_sentences = found.spellings.counts.T
    is_inflected = (found.vocabulary.inflected[forms] & (forms >= 0)).any(axis=1)
    # A capital at the start of a sentence says nothing, so those uses only break ties.
    merits = (within_sentences + uses / 100) * np.where(is_inflected, 1, BASE_FORM_BONUS)
    order = np.lexsort((-merits, phrases))
    phrases, texts = phrases[order], found.vocabulary.spell(forms[order])
    firsts = np.flatnonzero(changes(phrases))
    usual = dict(zip(phrases[firsts].tolist(), firsts.tolist(), strict=True))
    return PhraseSpellings(
        phrases, texts, np.array(list(map(name_key, texts)), object), uses[order], usual
    )


def usual_names(found: Findings, spellings: PhraseSpellings) -> dict[str, str]:
    """By its key, how each phrase is usually spelled, or its long form if it has one."""
    usual = spellings.usual
    names = {spellings.keys[place]: spellings.texts[place] for place in usual.values()}
    for short, long in found.long_forms.items():
        if short in usual and long in usual:
            names[spellings.keys[usual[short]]] = spellings.texts[usual[long]]
    return names


def name_terms(found: Findings, spellings: PhraseSpellings, titles: Titles) -> Terms:
    """Add the terms to the entities and aliases. One that is there already is that entity."""
    entities, known = titles.entities, _known_entities(spellings, titles)
    leaders = _leaders(found, spellings, known)
    uses = np.bincount(leaders[spellings.phrases], spellings.uses, len(leaders)).astype(np.int64)
    naming = np.flatnonzero(uses >= found.least_uses)
    numbers = np.array([known.get(phrase, -1) for phrase in naming.tolist()], np.int64)
    is_new = numbers < 0
    numbers[is_new] = len(entities) + np.arange(np.count_nonzero(is_new))

    order = numbers.argsort()
    naming, numbers, is_new = naming[order], numbers[order], is_new[order]
    places = np.array([spellings.usual[phrase] for phrase in naming.tolist()], np.int64)
    names, keys = spellings.texts[places], spellings.keys[places]
    entities.append(entity=numbers[is_new], name=names[is_new], key=keys[is_new])
    of_leaders = np.full(len(leaders), -1, np.int32)
    of_leaders[naming] = np.arange(len(naming))
    terms = Terms(of_leaders[leaders], numbers, naming, names.tolist(), uses[naming])
    _add_aliases(terms, spellings, entities, titles.aliases)
    return terms


def _known_entities(spellings: PhraseSpellings, titles: Titles) -> dict[int, int]:
    """The entity that each phrase names: by a title before an alias, and in its own case first."""
    phrases, places = (
        np.fromiter(it, np.int64) for it in (spellings.usual, spellings.usual.values())
    )
    asked = titles.entities.work.empty("phrase INTEGER, name VARCHAR, key VARCHAR")
    asked.append(phrase=phrases, name=spellings.texts[places], key=spellings.keys[places])
    rows = asked.work.rows(
        f"""WITH known AS (
                SELECT entity, name, key, false AS is_alias FROM {titles.entities}
                UNION ALL SELECT entity, name, key, true FROM {titles.aliases}
                UNION ALL SELECT entity, name, key, true FROM {titles.lookup_names})
            SELECT phrase, first(entity ORDER BY is_alias, asked.name <> known.name, entity)
            FROM {asked} asked JOIN known USING (key) ANTI JOIN {titles.untitled} USING (entity)
            GROUP BY phrase"""
    )
    asked.drop()
    return dict(rows)


def _leaders(found: Findings, spellings: PhraseSpellings, known: dict[int, int]) -> Numbers:
    """For each phrase, the one that names its term.

    Phrases are one term if they name one entity, have one key, or are an abbreviation and its
    long form. Two entities stay two.
    """
    leaders = np.arange(len(found.phrases))
    by_meaning: dict[int | str, int] = {}
    for phrase, place in spellings.usual.items():
        leaders[phrase] = by_meaning.setdefault(known.get(phrase, spellings.keys[place]), phrase)
    for pair in found.long_forms.items():
        short, long = leaders[list(pair)].tolist()
        if long in spellings.usual and not (short in known and long in known):
            follower, leader = (long, short) if short in known else (short, long)
            leaders[leaders == follower] = leader
    return leaders


def _add_aliases(terms: Terms, spellings: PhraseSpellings, entities: Table, aliases: Table) -> None:
    """One alias for each key that names nothing yet."""
    owners = terms.of_phrases[spellings.phrases]
    has_term = owners >= 0
    offered = aliases.work.empty("entity INTEGER, name VARCHAR, key VARCHAR")
    offered.append(
        entity=terms.entities[owners[has_term]],
        name=spellings.texts[has_term],
        key=spellings.keys[has_term],
    )
    aliases.insert(
        f"""FROM {offered} ANTI JOIN {entities} USING (key) ANTI JOIN {aliases} USING (key)
            QUALIFY row_number() OVER (PARTITION BY key ORDER BY {offered}.rowid) = 1"""
    )
    offered.drop()
