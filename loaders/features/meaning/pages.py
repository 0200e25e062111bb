"""The texts of a corpus's pages, as the stage of meaning takes them."""

from dataclasses import replace
from itertools import chain, pairwise, repeat

import numpy as np

from suchlike.core import limits
from suchlike.loaders.features.corpus.partitions import Columns, Partition, Partitions, columns
from suchlike.loaders.features.corpus.sentences import page_reference
from suchlike.loaders.features.corpus.templates import Templates, page_texts
from suchlike.loaders.features.corpus.workers import Workers
from suchlike.loaders.features.meaning.choice import TOO_MUCH_TEXT
from suchlike.loaders.features.meaning.options import MeaningOptions
from suchlike.loaders.features.meaning.stage import add_meaning
from suchlike.loaders.readers.pages import Numbering
from suchlike.store.staged import StagedSource


def add_meaning_of_pages(
    source: StagedSource, partitions: Partitions, templates: Templates, options: MeaningOptions
) -> None:
    if options.wanted is False:
        options.say_unused(source, "--no-meaning was given")
        return
    texts = source.entities.work.empty("entity INTEGER, text VARCHAR, links INTEGER, place VARCHAR")
    characters = 0
    for rows in replace(partitions, workers=Workers()).map("Reading texts", _texts, templates):
        characters += sum(map(len, rows.get("text", ())))
        if characters > limits.MEANING_CHARACTERS and not options.wanted:
            options.say_unused(source, TOO_MUCH_TEXT)
            return
        texts.append(**rows)
    add_meaning(source, texts, options, partitions.progress)


def _texts(templates: Templates, partition: Partition) -> Columns:
    """A row for each page or printed page or, if it is from a template, each line of its own."""
    links = np.bincount(partition.links[:, 0], minlength=len(partition.pages)).tolist()
    pages = zip(partition.pages.tolist(), partition.titles, page_texts(partition), strict=True)
    rows = []
    for at, (entity, title, text) in enumerate(pages):
        if entity < 0 or not text.strip():
            continue
        if partition.numberings[at] is Numbering.PAGES:
            parts = _printed_pages(partition, int(partition.starts[at]), text)
        elif templates.fits(text := text.strip()):
            parts = [(line, "") for line in templates.removed_from(text).split("\n")]
        else:
            # A title that is only a date or a number would make all such pages alike.
            adds_words = any(map(str.isalpha, title)) and not text.startswith(title)
            parts = [(f"{title}\n{text}" if adds_words else text, "")]
        own_links = chain([links[at]], repeat(0))
        rows += [(entity, part, next(own_links), place) for part, place in parts]
    return columns("entity text links place", rows)


def _printed_pages(partition: Partition, start: int, text: str) -> list[tuple[str, str]]:
    """Cut a PDF's `text`, which begins at `start`, into pages, each with its `page_reference`."""
    first, end = partition.source_lines[:, 0].searchsorted([start, start + len(text)])
    places, numbers = partition.source_lines[first:end].T
    turns = np.flatnonzero(np.diff(numbers, prepend=0))
    bounds = pairwise([0, *(places[turns[1:]] - start).tolist(), len(text)])
    return [
        (text[a:b], page_reference(number))
        for number, (a, b) in zip(numbers[turns].tolist(), bounds, strict=True)
    ]
