"""Which entity of a source each spelling stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from suchlike.core.names import are_distinct_symbols, may_be_symbol, name_key
from suchlike.core.workspace import NAMES_PER_JOIN, Table, Workspace

# The commonest spelling is shown. Of equally common ones, that which a person would write: with
# spaces, in mixed case, and in capitals only if it is as short as an abbreviation.
_SHOWN_FIRST = """
    uses DESC, contains(text, '_'), text IN (lower(text), upper(text)),
    (text = upper(text)) <> (length(text) <= 4), text
"""
_SYMBOL_CHARACTERS = 20


def number_names(entities: Table, names: str, concepts: str | None = None) -> Table:
    """A table (name, entity) for the names in the one column of the query `names`.

    A name goes to the entity spelled so, else to the first with its key, else to a new one, which
    is added to `entities` in its commonest spelling. Symbols such as Co and CO stay apart. So do
    mg and Mg, if the query `concepts` (name, concept) gives them different concepts.
    """
    work = entities.work
    spellings = _spellings(work, names)
    numbers = work.empty("name VARCHAR, entity INTEGER")
    shown = work.empty("text VARCHAR, key VARCHAR")
    merged = work.empty("text VARCHAR, shown_as VARCHAR")
    first_new = len(entities)
    parts = max(first_new, len(spellings)) // NAMES_PER_JOIN + 1
    for part in range(parts):
        own = work.view(f"FROM {spellings} WHERE hash(key) % {parts} = {part}")
        known = work.table(f"SELECT entity, name, key FROM {entities} SEMI JOIN {own} USING (key)")
        numbers.insert(
            f"""SELECT text, coalesce(min(entity) FILTER (text = name), min(entity))
            FROM {own} JOIN {known} USING (key) GROUP BY text"""
        )
        new = work.view(f"FROM {own} ANTI JOIN {known} USING (key)")
        _add_merged(merged, new, concepts)
        shown.insert(f"SELECT text, key FROM {new} ANTI JOIN {merged} USING (text)")
        known.drop()
    spellings.drop()
    entities.insert(
        f"""SELECT {first_new} + row_number() OVER (ORDER BY key, text) - 1, text, key, NULL
        FROM {shown}"""
    )
    numbers.insert(f"SELECT name, entity FROM {entities} WHERE entity >= {first_new}")
    numbers.insert(f"SELECT text, entity FROM {merged} JOIN {entities} ON name = shown_as")
    shown.drop()
    merged.drop()
    return numbers


def report_merged_spellings(entities: Table, numbers: Table) -> None:
    """Count the names, in a table from `number_names`, that are shown in another spelling."""
    ((count, example),) = entities.work.rows(
        f"""
        SELECT count(*), min('"' || numbers.name || '", shown as "' || entities.name || '"')
        FROM {numbers} numbers JOIN {entities} entities USING (entity)
        WHERE numbers.name <> entities.name
        """
    )
    entities.work.report.count("Other spellings of a name were merged", example or "", count)


def _spellings(work: Workspace, names: str) -> Table:
    """A table (text, key, uses) of the distinct names."""
    spellings = work.empty("text VARCHAR, key VARCHAR, uses INTEGER")
    counted = f"SELECT text, count(*) AS uses FROM ({names}) AS names(text) GROUP BY text"
    for batch in work.batches(counted):
        spellings.append(**batch, key=list(map(name_key, batch["text"])))
    return spellings


def _add_merged(merged: Table, spellings: Table, concepts: str | None) -> None:
    """Add the spellings that are not an entity of their own, each with the one that is shown."""
    work = spellings.work
    rivals = work.table(
        f"""
        SELECT key, text, row_number() OVER (PARTITION BY key ORDER BY {_SHOWN_FIRST}) AS place
        FROM {spellings} WHERE key IN (SELECT key FROM {spellings} GROUP BY key HAVING count(*) > 1)
        """
    )
    is_short = f"length(key) <= {_SYMBOL_CHARACTERS} AND NOT contains(key, ' ')"
    merged.insert(
        f"""
        SELECT other.text, best.text AS shown_as FROM {rivals} best JOIN {rivals} other USING (key)
        WHERE best.place = 1 AND other.place > 1 AND NOT ({is_short})
        """
    )
    are_apart = _symbol_test(rivals, concepts)
    for_each_key = groupby(
        work.rows(f"SELECT key, text FROM {rivals} WHERE {is_short} ORDER BY key, place"),
        key=itemgetter(0),
    )
    pairs = [
        pair
        for key, group in for_each_key
        for pair in _joined([text for _, text in group], are_apart if may_be_symbol(key) else None)
    ]
    merged.append(text=[text for text, _ in pairs], shown_as=[shown for _, shown in pairs])
    rivals.drop()


def _symbol_test(rivals: Table, concepts: str | None) -> Callable[[str, str], bool]:
    """Tells spellings apart by their case, and those of one or two letters by their concepts."""
    concepts_of = defaultdict(set)
    if concepts and rivals.work.value(f"SELECT count(*) FROM {rivals} WHERE length(key) <= 2"):
        for name, concept in rivals.work.rows(
            f"""SELECT DISTINCT name, concept FROM ({concepts}) AS concepts(name, concept)
            WHERE name IN (SELECT text FROM {rivals} WHERE length(key) <= 2)"""
        ):
            concepts_of[name].add(name_key(concept))

    def are_apart(one: str, other: str) -> bool:
        ones, others = concepts_of.get(one), concepts_of.get(other)
        return are_distinct_symbols(one, other) or bool(ones and others and not ones & others)

    return are_apart


def _joined(
    spellings: list[str], are_apart: Callable[[str, str], bool] | None
) -> Iterator[tuple[str, str]]:
    """Each spelling that joins an earlier one of the same key, and that one."""
    groups: list[list[str]] = []
    for text in spellings:
        for group in groups:
            if not (are_apart and any(are_apart(text, member) for member in group)):
                group.append(text)
                yield text, group[0]
                break
        else:
            groups.append([text])
