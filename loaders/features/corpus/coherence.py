"""How much a tag, or a word of front matter, tells about the pages that have it."""

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.workspace import Table

SAMPLED_PAGES = 50  # of those that have a tag; more would hardly change the estimate
_UNIT = 2**16  # sums of integers do not depend on the order in which threads add them


@tunable("coherence")
class Parameters:
    power: float = step(0.3, off=0.0)


def coherence(tagged: Table, words: Table, pages: int) -> Table:
    """Return rows of `feature` and its `coherence`, from 0 to 1.

    `tagged` and `words` have rows of entity and feature. The pages with a tag such as "draft" share
    no more words than any pages do, which gives nearly 0. A tag of two pages always gives 1.
    """
    return tagged.work.table(
        f"""
        WITH sizes AS (SELECT feature, count(*) AS members FROM {tagged} GROUP BY feature),
        sampled AS (
            SELECT entity, feature FROM {tagged} SEMI JOIN (FROM sizes WHERE members > 2)
            USING (feature)
            QUALIFY row_number() OVER (PARTITION BY feature ORDER BY hash(entity, feature), entity)
                    <= {SAMPLED_PAGES}),
        lengths AS (
            SELECT entity, ({_UNIT} / sqrt(count(*)))::BIGINT AS weight FROM {words} GROUP BY ALL),
        vectors AS (
            SELECT entity, feature AS word, lengths.weight
            FROM {words} JOIN lengths USING (entity)),
        -- The dot products of all pairs add up to the square of the sum, less the squares.
        within_tags AS (
            SELECT feature, sum(products) AS products FROM (
                SELECT feature, sum(weight) * sum(weight) - sum(weight * weight) AS products
                FROM sampled JOIN vectors USING (entity) GROUP BY feature, word)
            GROUP BY feature),
        overall AS (
            SELECT sum(products) / {max(pages * (pages - 1), 1)} AS usual_cosine FROM (
                SELECT sum(weight) * sum(weight) - sum(weight * weight) AS products
                FROM vectors GROUP BY word)),
        cosines AS (
            SELECT feature, members, least(members, {SAMPLED_PAGES}) AS size,
                   nullif(products, 0) / size / (size - 1) AS cosine
            FROM sizes LEFT JOIN within_tags USING (feature))
        SELECT feature,
               greatest(greatest(1 - usual_cosine / cosine, 0) ^ {tuned(Parameters).power},
                        1 / greatest(members - 1, 1)) AS coherence
        FROM cosines, overall
        """
    )
