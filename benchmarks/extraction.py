"""Time the taxonomy's extraction from a corpus, and print random edges to be judged.

python -m benchmarks.extraction CORPUS SEED
"""

import random
import sys
import time
from pathlib import Path

from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace, temporary_workspace
from suchlike.loaders.features.corpus.parsing import parse_corpus
from suchlike.loaders.features.corpus.taxonomy import find_taxonomy
from suchlike.loaders.features.corpus.titles import resolve_titles
from suchlike.loaders.features.corpus.workers import Workers
from suchlike.loaders.readers.corpus import open_corpus

SAMPLE = 100


def main(path: Path, seed: int, work: Workspace) -> None:
    corpus = open_corpus([path])
    start = time.process_time()
    parsed = parse_corpus(corpus, work, Workers(), work.folder, SILENT)
    titles = resolve_titles(parsed, corpus.exact_titles)
    isa = find_taxonomy(parsed.statements, titles.categories, titles.entities, titles.aliases).isa
    print(f"{len(isa):,} edges in {time.process_time() - start:.1f} s of CPU, with the reading")
    found = work.rows(
        f"""SELECT member.name, class.name FROM {isa} JOIN {titles.entities} member USING (entity)
            JOIN {titles.entities} class ON class.entity = concept ORDER BY ALL"""
    )
    for entity, concept in random.Random(seed).sample(found, min(SAMPLE, len(found))):
        print(entity, concept, sep="\t")


if __name__ == "__main__":
    with temporary_workspace() as workspace:
        main(Path(sys.argv[1]), int(sys.argv[2]), workspace)
