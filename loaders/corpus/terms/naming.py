"""Phrases become terms: each has a name, aliases and an entity, which may be a page already."""

from typing import NamedTuple

import numpy as np

from suchlike.core.names import name_key
from suchlike.core.workspace import Table
from suchlike.loaders.corpus.terms.arrays import Numbers, changes
from suchlike.loaders.corpus.terms.passes import Findings

BASE_FORM_BONUS = 10  # a plural is the name only if it is this many times as common


class Terms(NamedTuple):
    """Terms are numbered from 0, in the order of their entities."""

    of_phrases: Numbers  # the term of each phrase, or -1
    entities: Numbers
    phrases: Numbers  # the phrase that names each term
    names: list[str]
    uses: Numbers


def name_terms(found: Findings, entities: Table, aliases: Table, untitled: Table) -> Terms:
    """Add the terms to `entities` and `aliases`. One that is there already is that entity."""
    phrases, spellings, uses = _spellings(found)
    keys = list(map(name_key, spellings))
    is_name = changes(phrases)
    named = dict(zip(phrases[is_name].tolist(), np.flatnonzero(is_name).tolist(), strict=True))
    known = entities.work.view(
        f"""SELECT entity, name, key, false AS is_alias
            FROM {entities} ANTI JOIN {untitled} USING (entity)
            UNION ALL SELECT entity, name, key, true FROM {aliases}"""
    )
    meanings = _known_entities(known, named, spellings, keys)

    # A phrase's leader is the one that gives their term its name.
    leaders = np.arange(len(found.phrases))
    by_meaning: dict[int | str, int] = {}
    for phrase, place in named.items():
        leaders[phrase] = by_meaning.setdefault(meanings.get(phrase, keys[place]), phrase)
    for short, long in found.long_forms.items():
        short, long = int(leaders[short]), int(leaders[long])
        if long in named and not (short in meanings and long in meanings):
            follower, leader = (long, short) if short in meanings else (short, long)
            leaders[leaders == follower] = leader

    totals = np.bincount(leaders[phrases], uses, len(leaders))
    kept = np.flatnonzero(totals >= found.least_uses)
    numbers = np.array([meanings.get(phrase, -1) for phrase in kept.tolist()], np.int64)
    is_new = numbers < 0
    numbers[is_new] = len(entities) + np.arange(np.count_nonzero(is_new))
    places = np.array([named[phrase] for phrase in kept.tolist()], np.int64)
    spelled, keyed = np.array(spellings, object), np.array(keys, object)
    entities.append(entity=numbers[is_new], name=spelled[places[is_new]], key=keyed[places[is_new]])

    order = numbers.argsort()
    terms = np.full(len(leaders), -1, np.int32)
    terms[kept[order]] = np.arange(len(kept))
    named_terms = Terms(
        terms[leaders],
        numbers[order],
        kept[order],
        list(spelled[places[order]]),
        totals[kept[order]].astype(np.int64),
    )
    owners = named_terms.of_phrases[phrases]
    is_alias = owners >= 0
    is_alias[is_alias] = keyed[is_alias] != keyed[places[order]][owners[is_alias]]
    _add_aliases(
        entities, aliases, numbers[order][owners[is_alias]], spelled[is_alias], keyed[is_alias]
    )
    return named_terms


def _spellings(found: Findings) -> tuple[Numbers, list[str], Numbers]:
    """Each spelling with its phrase and its uses. A phrase's are together, the best first."""
    phrases, forms = found.spellings.examples[:, 0], found.spellings.examples[:, 1:]
    uses, within_sentences = found.spellings.counts.T
    is_inflected = (found.vocabulary.inflected[forms] & (forms >= 0)).any(axis=1)
    # A capital at the start of a sentence says nothing, so those uses only break ties.
    merits = (within_sentences + uses / 100) * np.where(is_inflected, 1, BASE_FORM_BONUS)
    order = np.lexsort((-merits, phrases))
    return phrases[order], list(map(found.vocabulary.spell, forms[order].tolist())), uses[order]


def _known_entities(
    known: Table, named: dict[int, int], spellings: list[str], keys: list[str]
) -> dict[int, int]:
    """The entity that each phrase's name means: a title before an alias, and its own case first."""
    asked = known.work.empty("phrase INTEGER, name VARCHAR, key VARCHAR")
    asked.append(
        phrase=np.array(list(named)),
        name=[spellings[place] for place in named.values()],
        key=[keys[place] for place in named.values()],
    )
    rows = known.work.rows(
        f"""SELECT phrase, first(entity ORDER BY is_alias, asked.name <> known.name, entity)
            FROM {asked} asked JOIN {known} known USING (key) GROUP BY phrase"""
    )
    asked.drop()
    return dict(rows)


def _add_aliases(
    entities: Table, aliases: Table, owners: Numbers, names: np.ndarray, keys: np.ndarray
) -> None:
    """One alias for each key that names nothing yet."""
    offered = aliases.work.empty("entity INTEGER, name VARCHAR, key VARCHAR")
    offered.append(entity=owners, name=names, key=keys)
    aliases.insert(
        f"""FROM {offered} ANTI JOIN {entities} USING (key) ANTI JOIN {aliases} USING (key)
            QUALIFY row_number() OVER (PARTITION BY key ORDER BY {offered}.rowid) = 1"""
    )
    offered.drop()
