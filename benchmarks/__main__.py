"""Run the benchmarks, on a Neo4j of their own."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import (
    all_lists,
    changes,
    chart,
    dump_reading,
    first_minute,
    interfaces,
    loads,
    scale,
    suggesting,
    text,
    top_k,
)
from benchmarks.setting import Setting

# Each job, and the data that it needs.
JOBS = {
    "load-isa": (loads.load_isa, ["hearst"]),
    "text": (text.compare, ["wikispeedia", "text_queries"]),
    "abstracts": (text.abstracts, ["abstracts"]),
    "all-lists-few": (all_lists.compare_few, []),
    "top-k": (top_k.compare, []),
    "dumps": (dump_reading.compare, ["dumps"]),
    "warm": (suggesting.warm, ["hearst", "queries"]),
    "command-line": (suggesting.command_line, ["hearst", "queries"]),
    "questions": (interfaces.questions, ["hearst", "queries", "wikispeedia"]),
    "procedures": (interfaces.procedures, ["hearst", "queries", "wikispeedia"]),
    "commands": (interfaces.commands, ["hearst", "queries", "wikispeedia"]),
    "edits": (changes.waiting_edits, ["hearst", "queries"]),
    "cold": (suggesting.cold, ["hearst", "queries"]),
    "first-minute": (first_minute.compare, ["released"]),
}
LONG_JOBS = {
    "all-lists": (all_lists.compare, []),
    "scale-isa": (scale.taxonomies, []),
    "scale-corpus": (scale.corpora, []),
    "scale-text": (text.scale, ["wikispeedia"]),
    "scale-table": (scale.tables, []),
    "scale-sources": (scale.sources, []),
    "probase": (scale.probase, []),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--hearst", type=Path, help="entity, concept and count, with tabs")
    parser.add_argument("--queries", type=Path, help="JSON Lines with `examples`")
    parser.add_argument("--wikispeedia", type=Path, help="JSON Lines of pages")
    parser.add_argument(
        "--text-queries", type=Path, help="gold queries for the text of those pages"
    )
    parser.add_argument("--abstracts", type=Path, nargs=2, help="a table of them, and gold queries")
    parser.add_argument("--rdf", type=Path, nargs="*", default=[], help="types for those pages")
    parser.add_argument("--dumps", type=Path, nargs="*", default=[], help="MediaWiki XML dumps")
    parser.add_argument("--released", type=Path, help="an earlier release's `suchlike` command")
    parser.add_argument("--jobs", nargs="*", choices=JOBS | LONG_JOBS, default=list(JOBS))
    parser.add_argument("--folder", type=Path, help="keep Neo4j running here for the next run")
    parser.add_argument("--chart", type=Path, help="draw the ratios into this file")
    options = vars(parser.parse_args())
    jobs, folder, picture = (options.pop(name) for name in ("jobs", "folder", "chart"))

    rows = []
    with tempfile.TemporaryDirectory() as temporary:
        setting = Setting(folder or Path(temporary), **options)
        try:
            for name in jobs:
                job, needs = (JOBS | LONG_JOBS)[name]
                if missing := [
                    f"--{need.replace('_', '-')}" for need in needs if not options[need]
                ]:
                    print(f"{name}: skipped for want of {' '.join(missing)}")
                    continue
                for row in job(setting):
                    print(row, flush=True)
                    rows.append(row)
        finally:
            if "server" in vars(setting) and not folder:
                setting.server.stop()
    if picture:
        chart.draw(rows, picture)


if __name__ == "__main__":
    main()
