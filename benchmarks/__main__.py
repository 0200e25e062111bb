"""Run the speed benchmarks on a Neo4j of their own, and print every job, won or lost."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import (
    all_lists,
    changes,
    chart,
    connected,
    dump_reading,
    first_minute,
    interfaces,
    loads,
    meaning,
    rows,
    scale,
    suggesting,
    text,
    top_k,
)
from benchmarks.measuring import HEADING, NoResultError
from benchmarks.setting import Setting

RACES = {
    "load-isa": loads.load_isa,
    "text": text.compare,
    "all-lists-few": all_lists.compare_few,
    "all-lists": all_lists.compare,
    "top-k": top_k.compare,
    "dumps": dump_reading.compare,
    "warm": suggesting.warm,
    "cold": suggesting.cold,
    "written-lists": connected.compare,
    "million-rows": rows.long_table,
    "wide-table": rows.wide_table,
    "short-texts": meaning.texts,
    "vectors": meaning.vectors,
}
TIMINGS = {
    "command-line": suggesting.command_line,
    "questions": interfaces.questions,
    "procedures": interfaces.procedures,
    "commands": interfaces.commands,
    "edits": changes.waiting_edits,
}
ONLY_WHEN_NAMED = {
    "first-minute": first_minute.compare,
    "scale-isa": scale.taxonomies,
    "scale-corpus": scale.corpora,
    "scale-text": text.scale,
    "scale-table": scale.tables,
    "scale-sources": scale.sources,
    "million-vectors": meaning.million_vectors,
    "scale-shop": connected.scale,
    "probase": scale.probase,
}
JOBS = RACES | TIMINGS | ONLY_WHEN_NAMED


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, nargs="?", help="the folder of real data, as for the scoreboard")
    add(
        "--jobs",
        nargs="+",
        choices=JOBS,
        default=[*RACES, *TIMINGS],
        metavar="JOB",
        help="%(choices)s",
    )
    add("--released", type=Path, help="an earlier release's `suchlike` command")
    add("--folder", type=Path, help="keep Neo4j running here for the next run")
    add("--chart", type=Path, help="draw the ratios into this file")
    options = parser.parse_args()
    if options.chart and (left_out := [name for name in RACES if name not in options.jobs]):
        parser.error(f"the chart shows every race, so it also needs the jobs {' '.join(left_out)}")
    return options


def main() -> None:
    options, results, failed = parse(), [], []
    print(HEADING)
    with tempfile.TemporaryDirectory() as temporary:
        setting = Setting(options.folder or Path(temporary), options.data, options.released)
        setting.folder.mkdir(parents=True, exist_ok=True)
        try:
            for name in options.jobs:
                try:
                    for row in JOBS[name](setting):
                        print(row, flush=True)
                        results.append(row)
                except NoResultError as error:
                    print(f"| {name} | | | | | | no result, as {error} |", flush=True)
                    failed.append(name)
        finally:
            if "server" in vars(setting) and not options.folder:
                setting.server.stop()
    if options.chart:
        chart.draw(results, options.chart)
    if failed:
        raise SystemExit(f"These jobs have no result: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
