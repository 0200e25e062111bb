"""Reading a dump's text and links on one core, beside gensim's segment_wiki."""

from collections.abc import Iterator
from pathlib import Path

from gensim import utils
from gensim.scripts.segment_wiki import extract_page_xmls, segment

from benchmarks.measuring import ROUNDS, Row, in_process, race, require
from benchmarks.setting import Setting
from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.pages import read_piece

LEAST_SHARE = 0.9  # of the peer's pages and links. It also reads disambiguation pages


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
        found, expected = ours(path), peer(path)  # and warms both
        remark = f"pages and links: {found}, and the peer's {expected}"
        require(all(a >= LEAST_SHARE * b > 0 for a, b in zip(found, expected, strict=True)), remark)
        rounds = [[in_process(reader, path)[0] for reader in (ours, peer)] for _ in range(ROUNDS)]
        own, theirs = zip(*rounds, strict=True)
        yield race(
            f"read {path.name.partition('.')[0]}", own, "gensim segment_wiki", theirs, remark
        )
