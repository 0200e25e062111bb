"""Turn a fifth of a site's links back into text, and count those that `links` finds again.

python -m benchmarks.found_links SITE [GLOB TO EXCLUDE...]

It also prints a seeded sample of the suggestions for the untouched site, to be judged.
"""

import json
import random
import sys
from pathlib import Path

from benchmarks.staged_site import read_site, staged
from suchlike.index.kinds import MISSING_LINK
from suchlike.loaders.readers.pages import Page

REMOVED, SAMPLE = 1 / 5, 50


def suggestions(pages: list[Page]) -> list[tuple[float, str, str, str, str]]:
    """Rows of score, page, target, text and sentence, the best first."""
    with staged(pages) as source:
        (features,) = (it for it in source.features if it.kind == MISSING_LINK)
        rows = source.entities.work.rows(
            f"""SELECT weight, page.name, target.name, target.key, places.text FROM {features.rows}
                JOIN {source.details[MISSING_LINK.name]} AS places USING (entity)
                JOIN {source.entities} AS page USING (entity)
                JOIN {source.entities} AS target ON target.entity = feature
                ORDER BY weight DESC, page.name, target.name"""
        )
    return [(*link, *json.loads(places)[key][1:]) for *link, key, places in rows]


def remove_links(pages: list[Page]) -> set[tuple[str, str]]:
    """Take away all of a page's links to some of the pages that its text links to."""
    chance, titles, removed = random.Random(0), {page.title for page in pages}, set()
    for page in pages:
        shown = {link.target for link in page.links if link.end > link.start} & titles
        chosen = {target for target in sorted(shown - {page.title}) if chance.random() < REMOVED}
        page.links = [link for link in page.links if link.target not in chosen]
        removed |= {(page.title, target) for target in chosen}
    return removed


def main(site: Path, exclude: list[str]) -> None:
    pages = read_site(site, exclude)
    untouched = suggestions(pages)
    removed = remove_links(pages)
    after = {(page, target) for _, page, target, _, _ in suggestions(pages)}
    print(f"Found again: {len(after & removed)} of {len(removed)}, among {len(after)} suggestions")
    print(f"The untouched site has {len(untouched)} suggestions")
    sample = sorted(random.Random(0).sample(untouched, min(SAMPLE, len(untouched))), reverse=True)
    for heading, rows in ("The best", untouched[:SAMPLE]), ("A sample", sample):
        print(heading)
        for score, *fields in rows:
            print(f"{score:.2f}", *fields, sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
