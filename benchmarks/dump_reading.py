"""Reading a dump's text and links on one core, beside gensim's segment_wiki."""

from collections.abc import Iterator
from pathlib import Path

from gensim import utils
from gensim.scripts.segment_wiki import extract_page_xmls, segment

from benchmarks.measuring import Row, in_process
from benchmarks.setting import Setting
from suchlike.loaders.corpus.formats.reading import open_corpus
from suchlike.loaders.corpus.pages import read_piece

RUNS = 3


def ours(path: Path) -> tuple[int, int]:
    """The number of articles, and of their links."""
    pages = links = 0
    for piece in open_corpus([Path(path)]).pieces:
        for page in read_piece(piece)[0]:
            pages += page.redirect is None
            links += len(page.links)
    return pages, links


def peer(path: Path) -> tuple[int, int]:
    """The same from the two functions that segment_wiki runs, without its pool of processes."""
    pages = links = 0
    with utils.open(str(path), "rb") as file:
        for xml in extract_page_xmls(file):
            _, sections, interlinks = segment(xml, include_interlinks=True)
            if sections and not sections[0][1].lstrip().lower().startswith("#redirect"):
                pages += 1
                links += len(interlinks)
    return pages, links


def compare(setting: Setting) -> Iterator[Row]:
    for path in setting.dumps:
        runs = [[in_process(reader, path) for reader in (ours, peer)] for _ in range(RUNS)]
        (own, found), (theirs, expected) = map(min, zip(*runs, strict=True))
        remark = f"pages and links: {found}, and the peer's {expected}"
        yield Row(f"read {path.name.partition('.')[0]}", own, "gensim segment_wiki", theirs, remark)
