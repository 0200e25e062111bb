"""The user's own keys for nodes, as `--id` names them."""

from collections.abc import Sequence

from suchlike.core.errors import InvalidRequestError
from suchlike.core.workspace import Table
from suchlike.loaders.readers.column_titles import KEY_ENDINGS, is_identifier, plain_title
from suchlike.loaders.readers.property_graph.nodes import NO_LABEL, KeyProperties
from suchlike.loaders.readers.tables.table import listed, quoted


def key_properties(id_properties: Sequence[str], labels: Sequence[str]) -> KeyProperties:
    """A property that is named after a label is the key of that label alone.

    An order may have a "customerID" too, which says whose it is.

    >>> key_properties(["customerID", "code"], ["Customer", "Order"])
    {'customerID': ['Customer'], 'code': []}
    """
    return {
        key: [it for it in labels if plain_title(key).removeprefix(plain_title(it)) in KEY_ENDINGS]
        if plain_title(key) not in KEY_ENDINGS
        else []
        for key in id_properties
    }


def check_id_properties(id_properties: KeyProperties, names: Table, values: Table) -> None:
    """Refuse a property that no node has."""
    work = names.work
    used = set(work.columns(f"SELECT DISTINCT id_property FROM {names}")["id_property"])
    known = list(work.columns(f"SELECT DISTINCT predicate FROM {values} ORDER BY 1")["predicate"])
    for key in id_properties:
        if key not in used and key not in known:
            known.sort(key=lambda it: (plain_title(it) != plain_title(key), not is_identifier(it)))
            raise InvalidRequestError(
                f"No node has the property {quoted(key)} as a number or a text. "
                f"Their other properties are {listed(known, 10) or 'none'}.",
                parameter="id",
            )


def key_labels(names: Table, labels: Table) -> Table:
    """A table (id, label) of the label within which each node's key is unique.

    Customer 17 and product 17 may both exist. Of several such labels, the commonest is taken.
    """
    work = names.work
    keyed = work.view(
        f"""SELECT id, user_key, id_property, coalesce(labels.label, '{NO_LABEL}') AS label
        FROM {names} LEFT JOIN {labels} AS labels USING (id) WHERE user_key IS NOT NULL"""
    )
    chosen = work.table(
        f"""
        SELECT id, first(label ORDER BY size DESC, label) AS label
        FROM {keyed} JOIN (
            SELECT label, count(*) AS size FROM {keyed}
            GROUP BY label HAVING size = count(DISTINCT user_key)
        ) USING (label) GROUP BY id
        """
    )
    for label, id_property, key, count in work.rows(
        f"""SELECT label, min(id_property), user_key, count(*) FROM {keyed}
        WHERE label IN (SELECT label FROM {keyed} ANTI JOIN {chosen} USING (id))
        GROUP BY label, user_key HAVING count(*) > 1 ORDER BY ALL LIMIT 1"""
    ):
        raise InvalidRequestError(
            f"{count:,} nodes :{label} have the {id_property} {quoted(key)}. Give each its own, "
            "or name another property in --id. Where nodes have several, the first --id is used.",
            parameter="id",
        )
    return chosen
