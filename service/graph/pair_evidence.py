"""The parts of two entities' relatedness, in words and with the sentences behind them."""

from collections import defaultdict

import numpy as np

from suchlike.graph.relatedness import Pair
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.kinds import DISER, DOCUMENT, MENTION, PEER, RESEMBLANCE, WLM, Kind
from suchlike.index.reading import Described
from suchlike.results import Evidence, Sentence

RESEMBLED_NAMES = 3

Ends = tuple[Described, Described]
Mention = tuple[Described, Described]  # a page, and what it mentions
# By the ids of a mention: its sentence, and the URL of the page that has it.
Quotations = dict[tuple[int, int], tuple[Sentence, str | None]]


def evidence_of(graph: Snapshot, pair: Pair, ends: Ends, limit: int) -> list[Evidence]:
    """The largest parts, and then the rest as one."""
    if not pair.kinds:
        name = pair.source.name
        return [Evidence(name, pair.score, "edge", None, [], f"A weight loaded from {name}")]
    kinds = [DOCUMENT if kind in (DISER, WLM) else kind for kind in pair.kinds]
    # The pages that both resemble are one piece, which stands in the place of the first of them.
    scores, order = pair.parts.copy(), np.argsort(-pair.parts, kind="stable")
    resembled = [at for at in order.tolist() if kinds[at] == RESEMBLANCE]
    if resembled:
        scores[resembled] = 0
        scores[resembled[0]] = pair.parts[resembled].sum()
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
    best, rest = order[:limit].tolist(), order[limit:]

    pieces: dict[int, Evidence] = {}
    mentions: dict[int, list[Mention]] = {}
    for kind in dict.fromkeys(kinds[at] for at in best):
        places = [at for at in best if kinds[at] == kind]
        if kind == RESEMBLANCE:
            pieces[places[0]] = _resemblance(graph, pair.features[resembled].tolist(), ends)
            continue
        features = as_ids(pair.features[places])
        subjects = pair.source.subjects(kind, features).tolist()
        about = graph.describe(it for it in subjects if it >= 0)
        labels = pair.source.labels(kind, features)
        for at, label, subject in zip(places, labels, map(about.get, subjects), strict=True):
            url = subject.url if subject else None
            pieces[at] = Evidence(
                label, 0, kind.name, url, [], _summary(kind, label, subject, ends)
            )
            mentions[at] = _mentions(kind, subject, ends) if subject else []

    quoted = _quotations(graph, pair, [mention for own in mentions.values() for mention in own])
    for at, piece in pieces.items():
        piece.score = float(scores[at])
        _quote(piece, mentions.get(at, []), quoted)
    evidence = [pieces[at] for at in best]
    if len(rest):
        more = f"{len(rest):,} more"
        evidence.append(Evidence(more, float(scores[rest].sum()), "rest", None, [], more))
    return evidence


def _summary(kind: Kind, label: str, subject: Described | None, ends: Ends) -> str:
    if kind == DOCUMENT and subject in ends:
        return f"{label} mentions {next(end.name for end in ends if end != subject)}"
    if kind == PEER:
        return "They are used alike"
    wording = kind.wording.format(label)
    return wording if kind.relates else f"Both are {wording}"  # as a text says of its terms


def _resemblance(graph: Snapshot, resembled: list[int], ends: Ends) -> Evidence:
    others = [page for page in resembled if page not in (ends[0].id, ends[1].id)]
    name = ", ".join(graph.names(others[:RESEMBLED_NAMES]))
    if len(others) > RESEMBLED_NAMES:
        name += f" and {len(others) - RESEMBLED_NAMES} more"
    summary = RESEMBLANCE.wording.format(name) if others else "One is among the other's closest"
    return Evidence(name or "each other", 0, RESEMBLANCE.name, None, [], summary)


def _mentions(kind: Kind, subject: Described, ends: Ends) -> list[Mention]:
    if kind == DOCUMENT:
        return [(subject, end) for end in ends if end != subject]
    return [(end, subject) for end in ends] if kind == MENTION else []


def _quotations(graph: Snapshot, pair: Pair, mentions: list[Mention]) -> Quotations:
    """Fetch the sentence of each mention, with the page and the name as they were loaded.

    After a merge those may be parts of the entities that were asked for.
    """
    if not mentions:
        return {}
    mentioned = defaultdict(list)
    for page, entity in mentions:
        mentioned[page].append(entity.id)
    pages = [[page.key, page.id, entities] for page, entities in mentioned.items()]
    (row,) = graph.traverse("read/sentences", load=pair.source.stored.load, pages=pages)
    loaded = graph.describe(it for *_, ends in row["sentences"] for it in ends)
    quotations: Quotations = {}
    for page, entity, text, (author, name) in row["sentences"]:
        sentence = Sentence(loaded[author].name, loaded[name].name, text)
        quotations.setdefault((page, entity), (sentence, loaded[author].url))
    return quotations


def _quote(piece: Evidence, mentions: list[Mention], quotations: Quotations) -> None:
    unquoted = []
    for page, entity in mentions:
        if (page.id, entity.id) not in quotations:
            unquoted.append(f"{page.name} links to {entity.name} outside its running text.")
            continue
        sentence, url = quotations[page.id, entity.id]
        if piece.kind == DOCUMENT.name and not piece.sentences:
            piece.url = url
        piece.sentences.append(sentence)
    piece.no_sentence = " ".join(unquoted) or None
