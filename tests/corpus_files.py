"""Reads corpora as a load does, but without building anything."""

import pickle

from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.documents.choices import Choices
from suchlike.loaders.readers.pages import read_piece


def read_corpus(corpus):
    """The pages, and the lines of the summary. Each piece travels as it would to a worker."""
    pages, reports = [], []
    for piece in corpus.pieces:
        found, report = read_piece(pickle.loads(pickle.dumps(piece)))
        pages += found
        reports.append(report)
    for report in reports:
        corpus.report.include(report)
    return pages, corpus.report.lines()


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read_folder(folder, files, encoding="utf-8", **choices):
    """The pages by their titles, and the summary as one text."""
    pages, summary = read_corpus(open_corpus([write(folder, files)], encoding, Choices(**choices)))
    return {page.title: page for page in pages}, "\n".join(summary)


def read(folder, files):
    return read_folder(folder, files)[0]


def links_of(page):
    return [(link.target, page.text[link.start : link.end]) for link in page.links]


def targets_of(page):
    return [link.target for link in page.links]


def spans_of(page, spans):
    return [page.text[start:end] for start, end in spans]
