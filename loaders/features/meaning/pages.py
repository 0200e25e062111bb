"""The texts of a corpus's pages, as the stage of meaning takes them."""

from dataclasses import replace

import numpy as np

from suchlike.core import limits
from suchlike.loaders.features.corpus.partitions import Columns, Partition, Partitions, columns
from suchlike.loaders.features.corpus.workers import Workers
from suchlike.loaders.features.meaning.choice import TOO_MUCH_TEXT
from suchlike.loaders.features.meaning.options import MeaningOptions
from suchlike.loaders.features.meaning.stage import add_meaning
from suchlike.store.staged import StagedSource


def add_meaning_of_pages(
    source: StagedSource, partitions: Partitions, options: MeaningOptions
) -> None:
    if options.wanted is False:
        options.say_unused(source, "--no-meaning was given")
        return
    texts = source.entities.work.empty("entity INTEGER, text VARCHAR, links INTEGER")
    characters = 0
    for rows in replace(partitions, workers=Workers()).map("Reading texts", _texts, None):
        characters += sum(map(len, rows.get("text", ())))
        if characters > limits.MEANING_CHARACTERS and not options.wanted:
            options.say_unused(source, TOO_MUCH_TEXT)
            return
        texts.append(**rows)
    add_meaning(source, texts, options, partitions.progress)


def _texts(_: None, partition: Partition) -> Columns:
    """A row for each page. Its title is put first, unless its text starts with it."""
    ends = [*partition.starts[1:].tolist(), len(partition.text)]
    links = np.bincount(partition.links[:, 0], minlength=len(partition.pages)).tolist()
    rows = []
    for at, (entity, title) in enumerate(
        zip(partition.pages.tolist(), partition.titles, strict=True)
    ):
        text = partition.text[partition.starts[at] : ends[at]].strip()
        if text and entity >= 0:
            rows.append((entity, text if text.startswith(title) else f"{title}\n{text}", links[at]))
    return columns("entity text links", rows)
