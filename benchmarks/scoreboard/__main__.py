"""Run gold sets through suchlike, and print the tuning half, the held-out half and all."""

import argparse
from collections import defaultdict
from pathlib import Path

from benchmarks.scoreboard import report
from benchmarks.scoreboard.board import Board
from benchmarks.scoreboard.contests import CONTESTS, Contest, matching
from benchmarks.scoreboard.measures import Result


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scoreboard", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder of the data sets and `gold`")
    add("contests", nargs="*", default=["*"], help="names, their first parts, or globs")
    add("--reload", action="store_true", help="load the graphs anew")
    add("--peers", action="store_true", help="tune and run the peers too")
    add("--cache", type=Path, metavar="FOLDER", help="keep the peers' results here")
    add("--confidence", action="store_true", help="how often each level of confidence is right")
    add("--steps", nargs="?", const="*", metavar="GLOB", help="the loss without each step")
    add("--write", type=Path, metavar="PAGE", help="replace the tables of this Markdown page")
    options = parser.parse_args()
    if not (options.data / "gold").is_dir():
        parser.error(f"{options.data} has no folder `gold`")
    if unknown := [pattern for pattern in options.contests if not matching(pattern)]:
        parser.error(f"{unknown[0]} is none of: {', '.join(it.name for it in CONTESTS)}")
    return options


def show(name: str, result: Result) -> None:
    figures = "".join(f"{it:>10}" for it in report.shown(result.figures))
    print(f"{name:26}{result.contestant:28}{figures}  {result.setting}".rstrip(), flush=True)


def main() -> None:
    options = parse()
    board, by_graph = Board(options.data), defaultdict[str, list[Contest]](list)
    print(" " * 54 + "".join(f"{it:>10}" for it in report.HALVES))
    for contest in CONTESTS:
        if not any(contest in matching(pattern) for pattern in options.contests):
            continue
        show(contest.name, board.run(contest, options.reload and contest.graph not in by_graph))
        by_graph[contest.graph].append(contest)
        if options.peers:
            for result in board.run_peers(contest, options.cache):
                show("", result)
        if options.confidence:
            board.check_confidence(contest)
    if options.steps:
        for graph, contests in by_graph.items():
            board.turn_off_steps(graph, contests, options.steps)
    for group in board.add_means():
        for result in board.results[group]:
            show(group, result)

    tables = {}
    if options.confidence:
        tables["confidence"] = report.confidence(board)
    if options.steps:
        tables["steps"] = report.steps(board)
    for table in tables.values():
        print(f"\n{table}")
    if options.peers:
        tables |= {"summary": report.summary(board), "peers": report.peers(board)}
    if options.write:
        report.write(options.write, tables)


if __name__ == "__main__":
    main()
