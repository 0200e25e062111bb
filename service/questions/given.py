"""What became of the names that a question was given."""

from collections.abc import Sequence

from suchlike.core.names import name_key, without_accents
from suchlike.graph.lookup import Found, look_up, unknown_names
from suchlike.graph.snapshot import Snapshot


def read_as(
    graph: Snapshot, typed: Sequence[str], names: Sequence[str], need: int
) -> dict[str, str]:
    """The typed names that stand for another name, as a plural or an alias does, with that name.

    `names` are those that were found. Case, accents and spacing make no other name.
    """
    spelled = set(names)
    doubtful = [name for name in typed if name not in spelled and "://" not in name]
    if doubtful:
        plain = set(map(_plain, names))
        doubtful = [name for name in doubtful if _plain(name) not in plain]
    if not doubtful:
        return {}
    entries = zip(doubtful, look_up(graph, doubtful, need), strict=True)
    found = {name: entry.id for name, entry in entries if entry}
    meant = zip(found, graph.names(list(found.values())), strict=True)
    return {name: other for name, other in meant if _plain(name) != _plain(other)}


def why_unknown(graph: Snapshot, near: dict[str, list[str]], need: int) -> dict[str, str]:
    """Why each name that was given `near` spellings could not be used."""
    return {name: str(unknown_names(graph, Found([], [name], {name: []}), need)) for name in near}


def _plain(name: str) -> str:
    return without_accents(name_key(name))
