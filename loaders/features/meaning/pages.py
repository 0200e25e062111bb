"""The texts of a corpus's pages, as the stage of meaning takes them."""

from dataclasses import replace

import numpy as np

from suchlike.core import limits
from suchlike.loaders.features.corpus.partitions import Columns, Partition, Partitions, columns
from suchlike.loaders.features.corpus.templates import Templates, page_texts
from suchlike.loaders.features.corpus.workers import Workers
from suchlike.loaders.features.meaning.choice import TOO_MUCH_TEXT
from suchlike.loaders.features.meaning.options import MeaningOptions
from suchlike.loaders.features.meaning.stage import add_meaning
from suchlike.store.staged import StagedSource


def add_meaning_of_pages(
    source: StagedSource, partitions: Partitions, templates: Templates, options: MeaningOptions
) -> None:
    if options.wanted is False:
        options.say_unused(source, "--no-meaning was given")
        return
    texts = source.entities.work.empty("entity INTEGER, text VARCHAR, links INTEGER")
    characters = 0
    for rows in replace(partitions, workers=Workers()).map("Reading texts", _texts, templates):
        characters += sum(map(len, rows.get("text", ())))
        if characters > limits.MEANING_CHARACTERS and not options.wanted:
            options.say_unused(source, TOO_MUCH_TEXT)
            return
        texts.append(**rows)
    add_meaning(source, texts, options, partitions.progress)


def _texts(templates: Templates, partition: Partition) -> Columns:
    """A row for each page or, where it was made from a template, for each line of its own."""
    links = np.bincount(partition.links[:, 0], minlength=len(partition.pages)).tolist()
    pages = zip(
        partition.pages.tolist(), partition.titles, page_texts(partition), links, strict=True
    )
    rows = []
    for entity, title, text, own_links in pages:
        if entity < 0 or not (text := text.strip()):
            continue
        if templates.fits(text):
            first, *others = templates.removed_from(text).split("\n")
        else:
            # A title that is only a date or a number would make all such pages alike.
            adds_words = any(map(str.isalpha, title)) and not text.startswith(title)
            first, others = f"{title}\n{text}" if adds_words else text, []
        rows += [(entity, first, own_links), *((entity, line, 0) for line in others)]
    return columns("entity text links", rows)
