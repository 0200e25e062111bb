"""Corpora made in memory, and their staged tables."""

import re
from collections import defaultdict
from functools import partial
from itertools import count

import numpy as np
import pytest

from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.index.kinds import CATEGORY, DOCUMENT, MENTION, WORD
from suchlike.loaders.features.corpus.build import stage_corpus
from suchlike.loaders.readers.pages import Corpus, Link, Page

TABLES = ("entities", "aliases", "mentions", "related", "types", "isa")


def page(title, markup="", **fields):
    """A page whose text has links written as [[target]] or [[target|shown]]."""
    text, links = "", []
    for number, part in enumerate(re.split(r"\[\[(.*?)\]\]", markup)):
        target, _, shown = part.partition("|") if number % 2 else (None, "", part)
        shown = shown or target or ""
        if target:
            links.append(Link(target, len(text), len(text) + len(shown)))
        text += shown
    return Page(title, text, links + [Link(name) for name in fields.pop("links", [])], **fields)


def random_pages(size, seed=0):
    random = np.random.default_rng(seed)

    def sentence():
        linked, named = random.zipf(1.3, 2) * 7 % size
        return f"It is near [[Topic {linked}]], and like topic {named}."

    return [
        page(f"Topic {i}", " ".join(sentence() for _ in range(8)), categories=[f"Field {i % 9}"])
        for i in range(size)
    ]


def pieces_of(pages, size):
    return [partial(list, pages[start : start + size]) for start in range(0, len(pages), size)]


class Built:
    def __init__(self, folder, pieces, scheduler=None, progress=SILENT, **corpus):
        folder.mkdir()
        work = Workspace(folder)
        source = stage_corpus(Corpus("made", iter(pieces), **corpus), work, progress, scheduler)
        self.notes = work.report.lines()
        tables = {name: getattr(source, name) for name in TABLES} | source.details
        tables |= {features.kind: features.rows for features in source.features}
        self.tables = {name: work.rows(f"FROM {it} ORDER BY ALL") for name, it in tables.items()}
        labels = [it.labels for it in source.features if it.kind == WORD]
        self.words = dict(work.rows(f"SELECT feature, label FROM {labels[0]}")) if labels else {}
        work.db.close()

        self.names = names = [row[1] for row in self.tables["entities"]]
        self.aliases = {name: names[entity] for entity, name, _ in self.tables["aliases"]}
        self.mentions = {
            (names[a], names[b]): tuple(rest) for a, b, *rest in self.tables["mentions"]
        }
        self.related = {(names[a], names[b]): weight for a, b, weight in self.tables["related"]}
        self.vectors = defaultdict(dict)
        for kind in (features.kind for features in source.features):
            measure = "default" if kind in (DOCUMENT, MENTION, CATEGORY, WORD) else kind.name
            for entity, feature, weight in self.tables[kind]:
                self.vectors[measure, names[entity]][kind, feature] = weight

    def counts(self, title):
        return {entity: row[0] for (page, entity), row in self.mentions.items() if page == title}

    def words_of(self, title):
        vector = self.vectors["default", title]
        return {self.words[it]: weight for (kind, it), weight in vector.items() if kind == WORD}

    def score(self, a, b, measure="default"):
        first, second = self.vectors[measure, a], self.vectors[measure, b]
        return sum(weight * second.get(feature, 0) for feature, weight in first.items())


@pytest.fixture
def build(tmp_path):
    numbers = count()

    def build(*pages, **corpus):
        pieces = pieces_of(list(pages), (len(pages) + 1) // 2 or 1)
        return Built(tmp_path / str(next(numbers)), pieces, **corpus)

    return build
