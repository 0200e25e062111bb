"""What became of the names that a question was given."""

from itertools import islice
from typing import TypedDict

from suchlike.core.names import name_key, without_accents
from suchlike.graph.identities import identify, told_apart
from suchlike.graph.lookup import Found, why_unusable
from suchlike.graph.snapshot import Snapshot
from suchlike.results.answer import Identity

BEARERS_SHOWN = 10
AMBIGUOUS_CANDIDATES_SHOWN = 5


class Bearers(TypedDict):
    understood: dict[str, Identity]
    namesakes: dict[str, list[Identity]]


class Account(Bearers):
    """The fields that every `Answer` has."""

    names: list[str]
    unknown: list[str]
    near: dict[str, list[str]]
    read_as: dict[str, str]
    why_unknown: dict[str, str]


def bearers(graph: Snapshot, *given: Found) -> Bearers:
    """Say which entity each given name was taken for, and which others it could have meant."""
    named = {name: own for found in given for name, own in found.bearers.items()}
    taken = identify(graph, (own[0].entry.id for own in named.values()))
    return Bearers(
        understood=dict(zip(named, taken, strict=True)),
        namesakes={
            name: told_apart(graph, [it.entry.id for it in own[:BEARERS_SHOWN]])
            for name, own in named.items()
            if len(own) > 1
        },
    )


def account(graph: Snapshot, given: Found, *others: Found, within: Found | None = None) -> Account:
    """Account for the examples that were `given`, for `others` such as negatives, and `within`."""
    taken = bearers(graph, given, *others)
    everything = [given, *others]
    if within:
        everything.append(within)
        ambiguous = ((name, own) for name, own in within.bearers.items() if len(own) > 1)
        first = within._replace(bearers=dict(islice(ambiguous, AMBIGUOUS_CANDIDATES_SHOWN)))
        taken["namesakes"] = bearers(graph, first)["namesakes"] | taken["namesakes"]
    return Account(
        **taken,
        names=[identity.name for identity in identify(graph, given.ids)],
        unknown=list(dict.fromkeys(name for found in everything for name in found.unknown)),
        near={name: near for found in everything for name, near in found.near.items()},
        read_as=_other_names(taken),
        why_unknown={
            name: why_unusable(graph, name, found.need)
            for found in everything
            for name in found.near
        },
    )


def _other_names(taken: Bearers) -> dict[str, str]:
    """Return the typed names that stand for another, as a plural, an alias or an id does.

    Case, accents and spacing make no other name, and a URL or a ref leaves no doubt.
    """
    return {
        typed: identity.name
        for typed, identity in taken["understood"].items()
        if typed not in (identity.name, identity.ref, identity.path)
        and "://" not in typed
        and _plain(typed) != _plain(identity.name)
    }


def _plain(name: str) -> str:
    return without_accents(name_key(name))
