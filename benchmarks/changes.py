"""What small loads and edits cost, and what waiting edits cost the questions."""

import random
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from statistics import fmean, median

import suchlike
from benchmarks.measuring import Cost, Row, interleaved, percentile, require, times
from benchmarks.setting import Setting
from suchlike.graph.snapshot import Snapshot
from suchlike.index.version import Pack
from suchlike.knowledge_base import QUESTIONS, KnowledgeBase

ROUNDS = 7
WAITING_EDITS = 1_000


def small_changes(setting: Setting, graph: str, queries: list[list[str]]) -> Iterator[Row]:
    yield _four_rows(setting, graph, queries)
    with setting.connect(graph) as kb:
        yield _edit_and_answer(kb, f"{graph}: an edit and the next answer", queries)


def _four_rows(setting: Setting, graph: str, queries: list[list[str]]) -> Row:
    """Whole commands. Two rows have names of the graph, and all go to a large concept of it."""
    with setting.connect(graph) as kb:
        known = queries[0][:2]
        concepts = [it.name for query in queries[:20] for it in kb.entity(query[0]).concepts]
        hub = max(concepts, key=lambda it: len(kb.entity(it, limit=10_000).members))
    file = setting.folder / "four.tsv"
    file.write_text("".join(f"{name}\t{hub}\t1\n" for name in [*known, "new one", "new two"]))
    taken: dict[str, list[float]] = {graph: [], "empty": []}
    for _ in range(ROUNDS + 1):
        for name, own in taken.items():
            own.append(setting.load_isa(file, name).seconds)
            setting.run(name, "drop", "four")
    large, empty = (median(own[1:]) for own in taken.values())
    remark = f"{large / empty:.2f} times as long as into an empty graph, {empty:.2f} s"
    return Row(f"{graph}: add four rows", Cost(large), remark=remark)


def _edit_and_answer(kb: KnowledgeBase, job: str, queries: list[list[str]]) -> Row:
    """The best suggestion is corrected in each of the four ways in turn, and asked for again."""
    taken, bare, waiting = [], [], {it.id for it in kb.edit.list()}
    for number, examples in enumerate(queries[:100]):
        with suppress(suchlike.UnknownNameError, suchlike.InvalidRequestError, ValueError):
            best, second = kb.suggest(examples, limit=2)
            concept = best.concepts[0].name
            action, *names = [
                ("hide", best.name),
                ("merge", best.name, second.name),
                ("remove", best.name, concept),
                ("add", second.name, concept),
            ][number % 4]
            start = time.perf_counter()
            made = getattr(kb.edit, action)(*names)
            if made.id in waiting:  # it had been made before, so it changes nothing
                continue
            answer = kb.suggest(examples, limit=2)
            taken.append(time.perf_counter() - start)
            require(list(answer) != [best, second], f"the answer did not obey {made}")
            kb.edit.undo(made.id)
            bare += times(kb.gateway.read, ["read/ping"] * 5)
    warm, ping = taken[len(taken) // 5 :], median(bare)
    remark = (
        f"{median(warm) / ping:.0f} times RETURN 1 ({1000 * ping:.2f} ms); "
        f"p95 {1000 * percentile(warm, 0.95):.0f} ms"
    )
    return Row(job, Cost(median(warm)), remark=remark)


def waiting_edits(setting: Setting) -> Iterator[Row]:
    """Questions with and without 1,000 edits of names that are in their answers."""
    graph = "edited"  # the other jobs' graph would be left with an overlay
    setting.load_isa(setting.hearst, graph)
    yield from small_changes(setting, graph, setting.examples)
    with setting.connect(graph) as kb:
        _make_edits(kb, setting.examples)
        try:
            yield from _with_and_without_edits(kb, setting.examples)
            yield _edit_and_answer(kb, f"{graph}: the same, with edits waiting", setting.examples)
        finally:
            kb.edit.undo("all")


def _make_edits(kb: KnowledgeBase, queries: list[list[str]]) -> None:
    """The examples stay, or the questions would also be looking for near spellings."""
    chance, suggested = random.Random(0), [kb.suggest(query, limit=50) for query in queries]
    given = {name for answer in suggested for name in answer.names}
    answers = [[it for it in answer if it.name not in given] for answer in suggested]
    answers = [answer for answer in answers if len(answer) > 1]
    made: set[int] = set()
    while len(made) < WAITING_EDITS:
        one, other = chance.sample(chance.choice(answers), 2)
        action, *names = chance.choice(
            [
                ("add", one.name, other.concepts[-1].name),
                ("remove", one.name, one.concepts[-1].name),
                ("hide", one.name),
                ("merge", one.name, other.name),
            ]
        )
        with suppress(suchlike.UnknownNameError, suchlike.InvalidRequestError):
            made.add(getattr(kb.edit, action)(*names).id)


def _with_and_without_edits(kb: KnowledgeBase, queries: list[list[str]]) -> Iterator[Row]:
    edited = kb.database.read(kb.graph, lambda graph: graph)
    unedited = Snapshot(edited.cache, kb.graph, replace(edited.live, edits=Pack()))
    inputs = {
        "suggest": [{"examples": query} for query in queries],
        "concepts": [{"examples": query} for query in queries],
        "entity": [{"name": query[0]} for query in queries],
        "search": [{"text": query[0][:4]} for query in queries],
    }
    for name, given in inputs.items():
        question = QUESTIONS[name]

        def asker(graph: Snapshot, question=question):
            def ask(arguments: dict) -> None:
                with suppress(suchlike.UnknownNameError):
                    question.answer(graph, **question.parse(arguments))

            return ask

        times(asker(Snapshot(edited.cache, kb.graph, edited.live)), given)  # fetches the blocks
        jobs = [asker(edited), asker(unedited)]
        first, again = ([fmean(it) for it in interleaved(jobs, given * n)] for n in (1, 5))
        remark = (
            f"{again[0] / again[1]:.2f} times as long as without; "
            f"{first[0] / first[1]:.2f} the first time after an edit"
        )
        yield Row(f"{name} with {WAITING_EDITS:,} edits", Cost(again[0]), remark=remark)
