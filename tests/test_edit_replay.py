"""Making or undoing one edit gives the rules that replaying all edits in order gives."""

import random

from suchlike.index.edits import StoredEdit, apply_edits, replay_around
from suchlike.index.pins import Pin
from suchlike.index.rules import Rules

ACTIONS = ["add"] * 4 + ["remove"] * 4 + ["merge"] * 2 + ["hide"]


def test_an_undo_replays_only_what_it_reaches_and_misses_nothing(demo):
    graph = demo.database.read(demo.graph, lambda snapshot: snapshot)
    pins = [Pin(entity, f"old {entity}", in_sources=True) for entity in range(8)]
    pins += [Pin(10**6 + number, f"new {number}") for number in range(3)]
    for seed in range(200):
        chance, edits = random.Random(seed), []
        for number in range(14):
            action = chance.choice(ACTIONS)
            ends = tuple(chance.sample(pins, 1 if action == "hide" else 2))
            predicates = ("cast",) if action == "remove" and chance.random() < 0.3 else ()
            edits.append(StoredEdit(number, action, ends, "", predicates))
        while edits:
            rules, _ = apply_edits(graph, Rules(), edits)
            undone = edits.pop(chance.randrange(len(edits)))
            replayed, _ = replay_around(graph.with_rules(rules), edits, set(undone.entities))
            assert replayed == apply_edits(graph, Rules(), edits)[0], (seed, undone)
