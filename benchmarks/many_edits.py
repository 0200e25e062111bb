"""What one more edit costs among few edits and among many.

python -m benchmarks.many_edits [EDITS]
"""

import random
import sys
import time
from statistics import median

import suchlike
from suchlike.core.progress import SILENT
from suchlike.graph.drafting import Draft
from suchlike.graph.lookup import look_up
from suchlike.graph.snapshot import Snapshot
from suchlike.knowledge_base import KnowledgeBase

GRAPH = "benchmark-many-edits"
THINGS, KINDS = 50_000, 2_000
FEW, TIMED = 200, 15


def make_edits(kb: KnowledgeBase, numbers: range) -> None:
    """Make an edit of each numbered thing: additions and removals, and a tenth of the others."""

    def make(graph: Snapshot) -> None:
        chance, draft = random.Random(numbers.start), Draft(graph)
        things = look_up(graph, [f"thing {number}" for number in numbers])
        kinds = look_up(graph, [f"kind {number}" for number in range(KINDS)])
        pins, concepts = (draft.pins([entry.id for entry in it]) for it in (things, kinds))
        for number, pin in zip(numbers, pins, strict=True):
            (action,) = chance.choices(["add", "remove", "hide"], [5, 4, 1])
            concept = concepts[number % KINDS] if action == "remove" else chance.choice(concepts)
            draft.make(action, [pin] if action == "hide" else [pin, concept])
        draft.commit()

    kb.database.read(GRAPH, make)


def time_edits(kb: KnowledgeBase) -> str:
    seconds: dict[str, list[float]] = {"edit": [], "next answer": [], "undo": []}
    for number in range(THINGS - TIMED, THINGS):
        times = [time.perf_counter()]
        edit = kb.edit.add(f"thing {number}", "kind 7")
        times.append(time.perf_counter())
        kb.suggest([f"thing {number}"])
        times.append(time.perf_counter())
        kb.edit.undo(edit.id)
        times.append(time.perf_counter())
        for taken, start, end in zip(seconds.values(), times, times[1:], strict=False):
            taken.append(end - start)
    return ", ".join(f"{step} {1000 * median(taken):.0f} ms" for step, taken in seconds.items())


def main(many: int = 19_000) -> None:
    with suchlike.connect(graph=GRAPH, progress=SILENT) as kb:
        rows = [(f"thing {number}", f"kind {number % KINDS}") for number in range(THINGS)]
        kb.load_isa(rows, source="things")
        try:
            for numbers in range(FEW), range(FEW, many):
                make_edits(kb, numbers)
                print(f"Among {numbers.stop:,} edits: {time_edits(kb)}")
        finally:
            kb.edit.undo("all")
            kb.drop("things")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
