"""How soon a saved note is in the answers under `load corpus --watch`, and what many saves cost."""

import argparse
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

import suchlike
from benchmarks.measuring import SUCHLIKE
from suchlike.knowledge_base import KnowledgeBase

GRAPH = "benchmark-watching"
PAUSE_SECONDS = 1  # between an answer and the next save
STORED = """MATCH (node) RETURN count(node) AS nodes, COUNT { ()-->() } AS relationships"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.watching", description=__doc__)
    parser.add_argument("vault", type=Path, help="a folder of Markdown, which is only read")
    parser.add_argument("--notes", type=int, default=1_000)
    parser.add_argument("--saves", type=int, default=20)
    parser.add_argument("--no-terms", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, suchlike.connect(graph=GRAPH) as kb:
        notes = _copy(options.vault, Path(folder), options.notes)
        load = ["load", "corpus", folder, "--watch", "--source=vault", f"--graph={GRAPH}"]
        load += ["--no-terms"] * options.no_terms
        with subprocess.Popen([*SUCHLIKE, *load], stdout=subprocess.PIPE, text=True) as watcher:
            try:
                print(watcher.stdout.readline(), end="")
                _save_notes(kb, watcher, notes, options.saves)
            finally:
                watcher.terminate()
        kb.drop("vault")


def _copy(vault: Path, folder: Path, most: int) -> list[Path]:
    copies = []
    for note in sorted(vault.rglob("*.md"))[:most]:
        copies.append(folder / note.relative_to(vault))
        copies[-1].parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(note, copies[-1])
    return copies


def _save_notes(
    kb: KnowledgeBase, watcher: subprocess.Popen[str], notes: list[Path], saves: int
) -> None:
    """Each save renames one note, so that the answer shows when it has arrived."""
    chance, delays = random.Random(0), []
    for number in range(1, saves + 1):
        time.sleep(PAUSE_SECONDS)
        at, title = chance.randrange(len(notes)), f"Saved note {number}"
        start = time.perf_counter()
        notes[at] = notes[at].rename(notes[at].with_name(f"{title}.md"))
        while not _is_known(kb, title):
            time.sleep(0.05)
        delays.append(time.perf_counter() - start)
        watcher.stdout.readline()  # the old version has been swept
        if number % max(1, saves // 4) == 0:
            megabytes = psutil.Process(watcher.pid).memory_info().rss / 2**20
            print(f"After {number} saves: {megabytes:,.0f} MB, {_stored(kb)}")
    print(f"Save to answer: {median(delays):.2f} s ({min(delays):.2f}–{max(delays):.2f})")


def _is_known(kb: KnowledgeBase, title: str) -> bool:
    return any(it.match == "exact" for it in kb.search(title, limit=1))


def _stored(kb: KnowledgeBase) -> str:
    [[counts]] = kb.gateway.pages(STORED, 1)
    return f"{counts['nodes']:,} nodes, {counts['relationships']:,} relationships"


if __name__ == "__main__":
    main()
