"""Made-up prose, and the terms of a text as a load would stage them."""

import random
from collections import Counter, defaultdict
from functools import partial

from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.index.kinds import PEER
from suchlike.loaders.features.corpus.build import stage_corpus
from suchlike.loaders.readers.pages import Corpus, Page

TREES = ["oak", "elm", "birch", "maple", "willow", "Scots pine"]
METALS = ["zinc", "copper", "nickel", "cobalt", "tin", "cast iron"]
TOWNS = ["Oslo", "Bergen", "New York", "Rio de Janeiro", "St. Louis", "Isle of Man"]


def prose(count, seed=1):
    chance = random.Random(seed)
    sentences = [
        (TREES, "A shadow of the {} was on the lawn."),
        (TREES, "They have a grove with {}, {} and {}."),
        (METALS, "It is an alloy of {} and {}."),
        (METALS, "They dig for {} in a mine."),
        (TOWNS, "She is from {}, as he was."),
        (TOWNS, "The ferry is to {}, {} or {}."),
    ]
    return [
        " ".join(
            form.format(*chance.sample(kind, 3)) for kind, form in chance.choices(sentences, k=6)
        )
        for _ in range(count)
    ]


class Built:
    """A staged corpus."""

    def __init__(self, folder, texts, per_piece=1_000, scheduler=None, vocabulary=()):
        pages = [
            text if isinstance(text, Page) else Page(f"text {at}", text, untitled=True)
            for at, text in enumerate(texts)
        ]
        pieces = [partial(list, pages[at:][:per_piece]) for at in range(0, len(pages), per_piece)]
        work = Workspace(folder)
        corpus = Corpus("made", iter(pieces))
        source = stage_corpus(corpus, work, SILENT, scheduler, terms=True, vocabulary=vocabulary)
        self.notes = " ".join(work.report.lines())
        self.names = dict(work.rows(f"SELECT entity, name FROM {source.entities}"))
        self.ids = {name: entity for entity, name in self.names.items()}
        self.aliases = {row[1]: self.names[row[0]] for row in work.rows(f"FROM {source.aliases}")}
        self.isa = {(self.names[a], self.names[b]) for a, b, _ in work.rows(f"FROM {source.isa}")}
        quoted = source.details.get("sentence")
        rows = work.rows(f"FROM {quoted}") if quoted is not None else []
        self.sentences = {self.names[entity]: text for entity, text in rows}
        self.terms = set(self.sentences)
        self.rows, self.labels = defaultdict(dict), {}
        for it in source.features:
            for entity, feature, weight in work.rows(
                f"SELECT entity, feature, weight FROM {it.rows}"
            ):
                self.rows[it.kind, entity][feature] = weight
            if it.labels is not None:
                self.labels[it.kind] = dict(work.rows(f"SELECT feature, label FROM {it.labels}"))
        work.db.close()

    def labelled(self, kind, name):
        return {self.labels.get(kind, self.names)[it] for it in self.rows[kind, self.ids[name]]}

    def suggest(self, *names):
        """The peers of the names, by the sum of their weights."""
        summed = sum((Counter(self.rows[PEER, self.ids[name]]) for name in names), Counter())
        return [self.names[it] for it, _ in summed.most_common() if self.names[it] not in names]
