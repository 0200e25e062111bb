"""The parts of two entities' relatedness, in words and with the sentences behind them."""

from collections import defaultdict

import numpy as np

from suchlike.graph.identities import refs
from suchlike.graph.relatedness import Pair
from suchlike.graph.snapshot import Snapshot
from suchlike.index.kinds import DISER, DOCUMENT, MENTION, PEER, RESEMBLANCE, WLM, Kind
from suchlike.index.reading import Described
from suchlike.results import Evidence, Sentence

RESEMBLED_NAMES = 3

Ends = tuple[Described, Described]
Mention = tuple[Described, Described]  # a page, and what it mentions
# By the ids of a mention: its sentence, and the URL of the page that has it.
Quotations = dict[tuple[int, int], tuple[Sentence, str | None]]


def evidence_of(graph: Snapshot, pair: Pair, ends: Ends, limit: int) -> list[Evidence]:
    """Put the `limit` largest parts of a pair's score into words, in no particular order."""
    kinds = [DOCUMENT if kind in (DISER, WLM) else kind for kind in pair.kinds]
    order = np.argsort(-pair.parts, kind="stable").tolist()
    largest = [at for at in order if kinds[at] != RESEMBLANCE][:limit]

    pieces: list[tuple[Evidence, list[Mention]]] = []
    for kind in dict.fromkeys(kinds[at] for at in largest):
        places = [at for at in largest if kinds[at] == kind]
        pieces += _pieces(graph, pair, kind, places, ends)
    quotations = _quotations(graph, pair, [it for _, mentions in pieces for it in mentions])
    evidence = [_quoted(piece, mentions, quotations) for piece, mentions in pieces]
    if resembled := [at for at in order if kinds[at] == RESEMBLANCE]:
        evidence.append(_resemblance(graph, pair, resembled, ends))
    return evidence


def _pieces(
    graph: Snapshot, pair: Pair, kind: Kind, places: list[int], ends: Ends
) -> list[tuple[Evidence, list[Mention]]]:
    """Word the parts of one kind at some `places`, each with the mentions that it rests on."""
    features = pair.features[places]
    subjects = pair.source.subjects(kind, features).tolist()
    about = graph.describe(it for it in subjects if it >= 0)
    references = dict(zip(about, refs(graph, about), strict=True))
    labels, scores = pair.source.labels(kind, features), pair.parts[places].tolist()
    pieces = []
    for label, score, subject in zip(labels, scores, map(about.get, subjects), strict=True):
        piece = Evidence(label, score, kind.name, None, [], _summary(kind, label, subject, ends))
        if subject:
            piece.url, piece.ref = subject.url, references[subject.id]
        pieces.append((piece, _mentions(kind, subject, ends) if subject else []))
    return pieces


def _summary(kind: Kind, label: str, subject: Described | None, ends: Ends) -> str:
    if kind == DOCUMENT and subject in ends:
        return f"{label} mentions {next(end.name for end in ends if end != subject)}"
    if kind == PEER:
        return "They are used alike"
    wording = kind.wording.format(label)
    return wording if kind.relates else f"Both are {wording}"  # such as "listed with oak"


def _resemblance(graph: Snapshot, pair: Pair, places: list[int], ends: Ends) -> Evidence:
    """Word as one piece the pages that are close to both, which format 2 stored as features."""
    others = [it for it in pair.features[places].tolist() if it not in (ends[0].id, ends[1].id)]
    name = ", ".join(graph.names(others[:RESEMBLED_NAMES]))
    if len(others) > RESEMBLED_NAMES:
        name += f" and {len(others) - RESEMBLED_NAMES} more"
    summary = RESEMBLANCE.wording.format(name) if others else "One is among the other's closest"
    score = float(pair.parts[places].sum())
    return Evidence(name or "each other", score, RESEMBLANCE.name, None, [], summary)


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
        sentence = Sentence(loaded[author].name, loaded[name].name, graph.redact(text))
        quotations.setdefault((page, entity), (sentence, loaded[author].url))
    return quotations


def _quoted(piece: Evidence, mentions: list[Mention], quotations: Quotations) -> Evidence:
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
    return piece
