"""What each statement is used for."""

from collections import defaultdict

import numpy as np

from suchlike.core.workspace import Table
from suchlike.loaders.readers.rdf import vocabulary
from suchlike.loaders.readers.rdf.triples import Triples
from suchlike.loaders.readers.rdf.vocabulary import BLANK, OWL, RDF, RDFS, WD, WDT, Meaning, Role


def assign_roles(triples: Triples) -> Triples:
    """The same statements with a `role` each, turned so that it reads from subject to object.

    Labels also have a `rank`. The tables that were given are dropped.
    """
    work = triples.links.work
    meanings = _meanings(triples)
    links = work.table(
        f"""
        SELECT place, if(inverse, object, subject) AS subject, predicate,
               if(inverse, subject, object) AS object, role, rank
        FROM {triples.links} JOIN {meanings} USING (predicate)
        """
    )
    literals = work.table(
        f"SELECT * EXCLUDE inverse FROM {triples.literals} JOIN {meanings} USING (predicate)"
    )
    triples.links.drop()
    triples.literals.drop()
    with_roles = Triples(links, literals)
    _settle_hierarchy(with_roles)
    _settle_facts(with_roles)
    return with_roles


def _meanings(triples: Triples) -> Table:
    work = triples.links.work
    meanings = _inherited_meanings(triples.links)
    annotations = {
        predicate
        for (predicate,) in work.rows(
            f"""SELECT DISTINCT subject FROM {triples.links}
            WHERE predicate = '{RDF}type' AND object = '{OWL}AnnotationProperty'"""
        )
    }
    predicates = work.columns(
        f"SELECT predicate FROM {triples.links} UNION SELECT predicate FROM {triples.literals}"
    )["predicate"]

    def meaning_of(predicate: str) -> Meaning:
        role = vocabulary.role_by_namespace(predicate)
        if role == Role.FACT and predicate in annotations:
            role = Role.ANNOTATION
        return meanings.get(predicate, Meaning(role))

    found = list(map(meaning_of, predicates))
    table = work.empty("predicate VARCHAR, role VARCHAR, inverse BOOLEAN, rank INTEGER")
    table.append(
        predicate=predicates,
        role=[meaning.role.value for meaning in found],
        inverse=np.array([meaning.inverse for meaning in found]),
        rank=np.array([meaning.rank for meaning in found]),
    )
    return table


def _inherited_meanings(links: Table) -> dict[str, Meaning]:
    """The known predicates, with their subproperties, equivalents and inverses at any depth."""
    heirs: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
    for heir, relation, other in links.work.rows(
        f"SELECT subject, predicate, object FROM {links} WHERE predicate IN $kin ORDER BY ALL",
        {"kin": [f"{RDFS}subPropertyOf", f"{OWL}equivalentProperty", f"{OWL}inverseOf"]},
    ):
        is_inverse = relation == f"{OWL}inverseOf"
        heirs[other].append((heir, is_inverse))
        if relation != f"{RDFS}subPropertyOf":
            heirs[heir].append((other, is_inverse))
    meanings = dict(vocabulary.MEANINGS)
    nearest_first = list(meanings)
    for predicate in nearest_first:
        role, inverse, rank = meanings[predicate]
        if role == Role.FACT:
            continue  # a fact is named by its own predicate, and so is never turned round
        for heir, is_inverse in heirs[predicate]:
            if heir not in meanings:
                # A special kind of label, such as an acronym, gives way to the plain kind.
                meanings[heir] = Meaning(role, inverse != is_inverse, rank | 1)
                nearest_first.append(heir)
    return meanings


def _settle_hierarchy(triples: Triples) -> None:
    links, work = triples.links, triples.links.work
    labelled = f"""SELECT subject FROM {triples.literals} WHERE role = 'label'
                   UNION SELECT subject FROM {links} WHERE role = 'label'"""
    with_broader = f"SELECT subject FROM {links} WHERE role = 'broader'"
    for role, condition, settled, otherwise in (
        (
            Role.BROADER_MATCH,
            f"subject IN ({labelled}) AND object IN ({labelled})",
            Role.BROADER,
            Role.NOTE,
        ),
        (Role.ANCESTOR, f"subject NOT IN ({with_broader})", Role.BROADER, Role.NOTE),
        (Role.SCHEME, f"subject NOT IN ({with_broader})", Role.TYPE, Role.NOTE),
        (Role.SUBJECT, f"regexp_full_match(object, '{vocabulary.CATEGORY}')", Role.TYPE, Role.FACT),
    ):
        work.db.execute(
            f"""UPDATE {links} SET role = if({condition}, '{settled}', '{otherwise}')
            WHERE role = '{role}'"""
        )


def _settle_facts(triples: Triples) -> None:
    links, work = triples.links, triples.links.work
    # The entries of a vocabulary. Their creators and dates are those of the entry, not the thing.
    entries = work.table(
        f"""
        SELECT unnest([subject, object]) FROM {links} WHERE role IN ('subclass', 'broader')
        UNION SELECT object FROM {links} WHERE role = 'type'
        UNION SELECT subject FROM {links} WHERE role = 'type' AND object IN $kinds
        """,
        {"kinds": vocabulary.CLASS_KINDS + vocabulary.CONCEPT_KINDS},
    )
    is_untyped_blank = f"""starts_with(subject, '{BLANK}')
        AND subject NOT IN (SELECT subject FROM {links} WHERE role = 'type')"""
    for table in links, triples.literals:
        work.db.execute(
            f"""UPDATE {table}
            SET role = if(subject IN (FROM {entries}) OR {is_untyped_blank}, 'note', 'fact')
            WHERE role IN ('annotation', 'subject')"""
        )
    entries.drop()
    # What a Wikidata item points to outside Wikidata is a picture, a website or a record.
    work.db.execute(
        f"""
        UPDATE {links} SET role = 'note'
        WHERE role = 'fact' AND starts_with(predicate, '{WDT}')
          AND starts_with(subject, '{WD}') AND NOT starts_with(object, '{WD}')
        """
    )
