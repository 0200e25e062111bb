"""Time the taxonomy's extraction from a corpus, and print random edges to be judged.

python -m benchmarks.extraction CORPUS SEED
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from suchlike.core.workspace import Workspace
from suchlike.loaders.corpus.formats.reading import open_corpus
from suchlike.loaders.corpus.taxonomy import category_name, page_edges, stage_taxonomy
from suchlike.loaders.staging import Staging

SAMPLE = 100


def main(path: Path, seed: int, staging: Staging) -> None:
    corpus = open_corpus([path])
    pages = [page for piece in corpus.pieces for page in piece() if page.redirect is None]
    staging.add_entities([page.title for page in pages], [page.url for page in pages])
    staging.db.execute(
        "CREATE TABLE named_isa (entity VARCHAR, concept VARCHAR, count DOUBLE);"
        "CREATE TABLE named_types (entity INTEGER, type VARCHAR)"
    )
    start = time.process_time()
    edges = [edge for page in pages for edge in page_edges(page, corpus.language)]
    entities, concepts, counts = zip(*edges, strict=True)
    staging.append("named_isa", entity=entities, concept=concepts, count=np.array(counts))
    types = [
        (number, name)
        for number, page in enumerate(pages)
        for category in page.categories
        if (name := category_name(category, corpus.language))
    ]
    numbers = np.array([number for number, _ in types])
    staging.append("named_types", entity=numbers, type=[name for _, name in types])
    stage_taxonomy(staging)
    print(f"{staging.count('isa'):,} edges in {time.process_time() - start:.1f} s of CPU")
    found = staging.db.sql(
        """SELECT e.name, c.name FROM isa JOIN entities e USING (entity)
           JOIN entities c ON c.entity = concept ORDER BY ALL"""
    ).fetchall()
    for entity, concept in random.Random(seed).sample(found, min(SAMPLE, len(found))):
        print(entity, concept, sep="\t")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), int(sys.argv[2]), Staging(Workspace(Path(folder))))
