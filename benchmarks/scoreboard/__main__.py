"""Run gold sets through suchlike, and print the tuning half, the held-out half and all."""

import argparse
from pathlib import Path

import numpy as np

import suchlike
from benchmarks.scoreboard import graphs
from benchmarks.scoreboard.contests import CONTESTS, MEANS, matching
from benchmarks.scoreboard.product import Product


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scoreboard", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the data sets and `gold`")
    parser.add_argument("contests", nargs="*", default=["*"], help="names, first parts or globs")
    parser.add_argument("--reload", action="store_true", help="load the graphs anew")
    options = parser.parse_args()
    if unknown := [pattern for pattern in options.contests if not matching(pattern)]:
        parser.error(f"{unknown[0]} is none of: {', '.join(it.name for it in CONTESTS)}")
    chosen = {it.name: it for pattern in options.contests for it in matching(pattern)}

    def show(name: str, title: str, figures) -> None:
        print(f"{name:26}{title:20}", *(f"{it:9.3f}" for it in figures), flush=True)

    print(f"{'':46}    tuning  held out       all")
    opened, results = {}, {}
    with suchlike.connect() as connection:
        for name, contest in chosen.items():
            if contest.graph not in opened:
                opened[contest.graph] = graphs.loaded(
                    connection, contest.graph, options.data, options.reload
                )
            product = Product(opened[contest.graph], **contest.options)
            results[name] = contest.measure.figures(product, contest.cases(options.data))
            show(name, contest.measure.title, results[name])
    for group in MEANS:
        if all(it.name in results for it in matching(group)):
            show(group, "Mean", np.mean([results[it.name] for it in matching(group)], axis=0))


if __name__ == "__main__":
    main()
