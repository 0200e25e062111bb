"""The labels of things, and which of them is shown."""

from suchlike.core import limits
from suchlike.core.workspace import Table
from suchlike.loaders.readers.rdf.triples import STATEMENT, Triples, count_left_out
from suchlike.loaders.readers.rdf.vocabulary import ALTERNATIVE, HIDDEN

# A literal's language without its region. English, "mul" and no language at all are written ''.
LANGUAGE = "regexp_replace(split_part(lower(language), '-', 1), '^(en|mul)$', '')"


def find_labels(triples: Triples) -> Table:
    """A table (place, iri, label, language, is_regional, rank)."""
    work = triples.links.work
    written = f"FROM {triples.literals} WHERE role = 'label' AND text != ''"
    count_left_out(
        work,
        f"Labels of more than {limits.NAME_CHARACTERS:,} characters were left out",
        f"SELECT place, {STATEMENT} {written} AND length(text) > {limits.NAME_CHARACTERS}",
    )
    labels = work.table(
        f"""
        SELECT place, subject AS iri, text AS label, {LANGUAGE} AS language,
               contains(language, '-') AS is_regional, rank
        {written} AND length(text) <= {limits.NAME_CHARACTERS}
        """
    )
    # In SKOS-XL and in older OBO files, a label is a node that has the text as its own label.
    labels.insert(
        f"""
        SELECT link.place, subject, label, language, is_regional, link.rank
        FROM {triples.links} AS link JOIN {labels} ON iri = object WHERE role = 'label'
        """
    )
    return labels


def shown_labels(labels: Table, vocabulary_terms: Table) -> Table:
    """A table (iri, label, language) with each IRI's best label, if that beats the IRI itself.

    English comes first, and then the language that the files use most. A class or a predicate is
    better called Lighthouse, after its IRI, than by a synonym or, among English labels, by Φάρος.
    """
    return labels.work.table(
        f"""
        WITH languages AS (SELECT language, count(*) AS uses FROM {labels} GROUP BY language),
        best AS (
            SELECT iri, label, language, rank FROM {labels} JOIN languages USING (language)
            WHERE rank < {HIDDEN}
            QUALIFY row_number() OVER (
                PARTITION BY iri
                ORDER BY rank >= {ALTERNATIVE}, language != '', uses DESC, language, rank,
                         is_regional, label) = 1
        )
        SELECT iri, label, language FROM best
        WHERE NOT (
            regexp_matches(iri, '[/#][A-Za-z_]{{3,}}$') AND iri IN (FROM {vocabulary_terms})
            AND (rank >= {ALTERNATIVE} OR language != '' AND EXISTS (
                FROM {labels} WHERE language = '' AND rank < {HIDDEN})))
        """
    )
