"""Reading a dump's text and links on one core, beside gensim's segment_wiki.

python benchmarks/dump_reading.py DUMP...
"""

import sys
import time
from pathlib import Path

from gensim import utils
from gensim.scripts.segment_wiki import extract_page_xmls, segment

from suchlike.loaders.corpus.formats.reading import open_corpus

RUNS = 3


def ours(path: Path) -> tuple[int, int]:
    """The number of articles, and of their links."""
    pages = links = 0
    for piece in open_corpus([Path(path)]).pieces:
        for page in piece():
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


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        best = {ours: float("inf"), peer: float("inf")}
        for run in range(RUNS):
            for reader in best:
                start = time.process_time()
                pages, links = reader(path)
                best[reader] = min(best[reader], time.process_time() - start)
                if run == RUNS - 1:
                    print(f"{reader.__name__}: {pages} pages, {links} links, {best[reader]:.2f} s")
        print(f"{path.name}: {best[peer] / best[ours]:.1f} times as fast, by CPU time")


if __name__ == "__main__":
    main()
