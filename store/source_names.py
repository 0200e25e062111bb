"""Which source a load writes. It replaces only the one that it names, or the one at its origin."""

import shlex
from dataclasses import dataclass, field, replace

from suchlike.core.errors import InvalidRequestError, LoadConflictError
from suchlike.core.names import name_key
from suchlike.core.report import Report
from suchlike.index.version import StoredSource, Version
from suchlike.store.marks import EDITS_SOURCE

LEAST_SHARED_PARTS = 3  # small files share a line or two by chance


@dataclass(frozen=True)
class NewSource:
    """What a load has read. `StoredSource` explains the fields that they share."""

    name: str
    kind: str
    origin: str | None  # None for rows in memory and for a pipe, which have no place to come from
    named: bool  # by the user, who may then replace any source
    fingerprint: list[str] = field(default_factory=list)
    sheet: str = ""
    paths: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    listing: str = ""


def settle_name(version: Version, graph: str, new: NewSource, report: Report) -> NewSource:
    """Return `new` under the name that it is to have, or refuse where that would be a guess."""
    if new.name == EDITS_SOURCE["name"]:
        raise InvalidRequestError(f'"{new.name}" is kept for the edits.', parameter="source")
    taken = {source.name: source for source in version.sources}
    rivals = [it for it in version.sources if it.kind == new.kind and not _is_other_sheet(it, new)]
    alike = [it for it in rivals if _looks_alike(it.fingerprint, new.fingerprint)]
    if new.named:
        for copy in alike:
            if copy.name != new.name:
                report.say(f'What this shares with the source "{copy.name}" now counts twice.')
        return new

    earlier = [it for it in rivals if (it.origin, bool(it.sheet)) == (new.origin, bool(new.sheet))]
    if len(earlier) > 1:
        names = " and ".join(f'"{it.name}"' for it in earlier)
        raise LoadConflictError(
            f'The graph "{graph}" has this data as {names}. Give --source to say which to replace.'
        )
    if earlier:
        return replace(new, name=earlier[0].name)

    if new.name in taken and _is_other_sheet(taken[new.name], new):
        new = replace(new, name=f"{new.name} {new.sheet}")
    if old := next(iter(alike), None):
        doubt = f'This looks like a copy of the source "{old.name}" of the graph "{graph}"'
    elif old := taken.get(new.name) or next((it for it in rivals if it.origin == new.origin), None):
        doubt = f'The graph "{graph}" already has a source "{old.name}"'
    else:
        return new
    free_name = _free_name(new.name, set(taken))
    sheet = f'the sheet "{old.sheet}" of ' if old.sheet else ""
    raise LoadConflictError(
        f"{doubt}, loaded as {old.kind} from {sheet}{old.origin}. To replace it, give --source "
        f"{shlex.quote(old.name)}. To keep both, give --source {shlex.quote(free_name)}.",
        to_replace=old.name,
        to_keep_both=free_name,
    )


def _is_other_sheet(old: StoredSource, new: NewSource) -> bool:
    """Whether both name a sheet, and not the same. A load that names none may have read any."""
    return bool(old.sheet and new.sheet) and name_key(old.sheet) != name_key(new.sheet)


def _looks_alike(one: list[str], other: list[str]) -> bool:
    """Whether two fingerprints are of the same bytes, or share most of their sampled parts."""
    if not (one and other):
        return False
    (whole, *parts), (other_whole, *other_parts) = one, other
    shared = len(set(parts) & set(other_parts))
    is_most = 2 * shared > max(len(parts), len(other_parts))
    return whole == other_whole or (is_most and shared >= LEAST_SHARED_PARTS)


def _free_name(name: str, taken: set[str]) -> str:
    """
    >>> _free_name("notes", {"films"}), _free_name("notes", {"notes", "notes-2"})
    ('notes', 'notes-3')
    """
    numbered = (f"{name}-{number}" for number in range(2, len(taken) + 2))
    return next(it for it in (name, *numbered) if it not in taken)
