"""Phrases become terms: each has a name, aliases and an entity, which may be a page already."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.names import name_key
from suchlike.core.workspace import Table
from suchlike.loaders.features.corpus.titles import Titles
from suchlike.loaders.features.terms.arrays import Numbers, changes
from suchlike.loaders.features.terms.passes import Findings

BASE_FORM_BONUS = 10  # a plural is the name only if it is this many times as common

_JOINT = re.compile(r"(?<=[^\d])[-. /]|(?<=\d)[-. /](?!\d)|[()]")


class PhraseSpellings(NamedTuple):
    """Every spelling of every phrase, grouped by phrase, with the usual spelling first."""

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
    # A declared phrase that the text uses is named as it was declared.
    declared = np.flatnonzero(changes(phrases) & (phrases < len(found.declared)))
    texts = np.insert(texts, declared, np.array(found.declared, object)[phrases[declared]])
    phrases, uses = (
        np.insert(phrases, declared, phrases[declared]),
        np.insert(uses[order], declared, 0),
    )
    firsts = np.flatnonzero(changes(phrases))
    usual = dict(zip(phrases[firsts].tolist(), firsts.tolist(), strict=True))
    keys = np.array(list(map(name_key, texts)), object)
    return PhraseSpellings(phrases, texts, keys, uses, usual)


def usual_names(found: Findings, spellings: PhraseSpellings) -> dict[str, str]:
    """Map each phrase's key to its usual spelling, or to its long form if it has one."""
    usual = spellings.usual
    names = {spellings.keys[place]: spellings.texts[place] for place in usual.values()}
    for short, long in found.long_forms.items():
        if short in usual and long in usual:
            names[spellings.keys[usual[short]]] = spellings.texts[usual[long]]
    return names


def name_terms(found: Findings, spellings: PhraseSpellings, titles: Titles) -> Terms:
    """Add the terms to `titles`. A term that names one of its entities becomes that entity."""
    entities, known = titles.entities, _known_entities(spellings, titles)
    leaders = _leaders(found, spellings, known)
    uses = np.bincount(leaders[spellings.phrases], spellings.uses, len(leaders)).astype(np.int64)
    least_uses = np.full(len(leaders), found.least_uses)
    least_uses[leaders[: len(found.declared)]] = 1
    naming = np.flatnonzero(uses >= least_uses)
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
    """Map phrases to the entities that they name. Titles win over aliases, then equal case."""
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
    """Return for each phrase the phrase that names its term.

    Phrases are one term if they name one entity, differ only in how their words are joined, or are
    an abbreviation and its long form. Two entities stay two.
    """
    leaders = np.arange(len(found.phrases))
    keys = {phrase: _closed_up(spellings.keys[place]) for phrase, place in spellings.usual.items()}
    by_entity: dict[int, int] = {}
    by_key: dict[str, int] = {}
    for phrase in sorted(known):
        leaders[phrase] = by_entity.setdefault(known[phrase], phrase)
        by_key.setdefault(keys[phrase], leaders[phrase])
    for phrase, key in keys.items():
        if phrase not in known:
            leaders[phrase] = by_key.setdefault(key, phrase)
    for pair in found.long_forms.items():
        short, long = leaders[list(pair)].tolist()
        if long in spellings.usual and not (short in known and long in known):
            follower, leader = (long, short) if short in known else (short, long)
            leaders[leaders == follower] = leader
    return leaders


def _closed_up(key: str) -> str:
    """Return a key without the spaces and marks that join its words. Numbers stay apart.

    >>> [_closed_up(key) for key in ("power bi", "node.js", "401(k)", ".net", "web 2.0")]
    ['powerbi', 'nodejs', '401k', '.net', 'web2.0']
    """
    return key if key.isalnum() else _JOINT.sub("", key)


def _add_aliases(terms: Terms, spellings: PhraseSpellings, entities: Table, aliases: Table) -> None:
    """Add one alias for each spelling's key that names nothing yet."""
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
