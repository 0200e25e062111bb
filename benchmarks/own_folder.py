"""How many of each page's five most related are in its own folder, beside TF-IDF.

python -m benchmarks.own_folder SITE [GLOB TO EXCLUDE...]
"""

import sys
from collections import Counter
from pathlib import Path, PurePosixPath

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.staged_site import read_site, staged
from suchlike.loaders.readers.pages import Page

BEST = 5
SMALLEST_FOLDER = BEST + 1

Lists = dict[str, list[str]]  # each page's most related, by their paths


def share_in_own_folder(lists: Lists, paths: list[str]) -> float:
    """A list that is short or missing counts as wrong in its empty places."""
    folders = {path: PurePosixPath(path).parent for path in paths}
    sizes = Counter(folders.values())
    asked = [path for path in paths if sizes[folders[path]] >= SMALLEST_FOLDER]
    right = sum(folders.get(it) == folders[path] for path in asked for it in lists.get(path, []))
    return right / (BEST * len(asked))


def tfidf_lists(paths: list[str], texts: list[str]) -> Lists:
    vectors = TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, -1)
    best = np.argsort(-cosines, kind="stable")[:, :BEST]
    return {path: [paths[other] for other in row] for path, row in zip(paths, best, strict=True)}


def _words(page: Page) -> str:
    return " ".join([page.title, page.description, page.text, page.other_text])


def main(site: Path, exclude: list[str]) -> None:
    pages = read_site(site, exclude)
    with staged(pages) as source:
        known = source.details["path"]
        rows = source.entities.work.rows(
            f"""SELECT own.text, list(others.text ORDER BY weight DESC, other)[:{BEST}]
                FROM {source.related} AS related JOIN {known} AS own USING (entity)
                LEFT JOIN {known} AS others ON others.entity = other GROUP BY own.text"""
        )
    paths, ours = [page.path for page in pages], dict(rows)
    files = [(site / path).read_text(encoding="utf-8") for path in paths]
    print(f"{len(paths):,} pages, of which {len(paths) - len(ours):,} get no list")
    for name, lists in {
        "suchlike": ours,
        "TF-IDF of the files": tfidf_lists(paths, files),
        "TF-IDF of their text": tfidf_lists(paths, list(map(_words, pages))),
    }.items():
        print(f"{name}: {share_in_own_folder(lists, paths):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
