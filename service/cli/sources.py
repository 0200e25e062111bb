"""The commands that take sources out of a graph."""

from pathlib import Path

import suchlike
from suchlike.cli.common import AsJson, Graph, report
from suchlike.terminal import note


def drop(source: str, graph: Graph = "default", as_json: AsJson = False) -> None:
    """Remove a source from a graph."""
    with suchlike.connect(graph=graph) as kb:
        for remark in kb.drop(source):
            note(remark)
    text = f'Dropped the source "{source}" of the graph "{graph}".'
    report({"graph": graph, "dropped": source}, text, as_json)


def export(folder: Path, graph: Graph = "default", as_json: AsJson = False) -> None:
    """Write a graph's edges into a new or empty folder, as files that `load` reads."""
    with suchlike.connect(graph=graph) as kb:
        files = list(map(str, kb.export(folder)))
    report({"files": files}, "\n".join(files), as_json)
