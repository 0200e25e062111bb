"""A run's results as Markdown tables, and their places in the manual's page."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from benchmarks.scoreboard.board import Board
from benchmarks.scoreboard.confidence import EDGES, reliability
from benchmarks.scoreboard.contests import CONTESTS, matching
from benchmarks.scoreboard.measures import Figures, Result

HALVES = ["Tuning", "Held out", "All"]
LEVEL = 0.03  # a lead under this share of the peer's figure is reported as none
NO_LOSS = 0.0005  # what rounds to 0.000


def shown(figures: Figures) -> list[str]:
    return [f"{it:.3f}" for it in figures]


def summary(board: Board) -> str:
    """suchlike beside the peer that does best on the held-out half."""
    rows = []
    for name, (own, *peers) in _in_order(board):
        row = [f"`{name}`", matching(name)[0].measure.title, *shown(own.figures)]
        if peers:
            best = max(peers, key=lambda peer: peer.figures.held_out)
            lead = own.figures.held_out / best.figures.held_out - 1
            verdict = "level" if abs(lead) < LEVEL else "ahead" if lead > 0 else "**behind**"
            row += [best.contestant, *shown(best.figures), verdict]
        rows.append(row)
    return _table(["Contest", "Measure", *HALVES, "Best peer", *HALVES, "suchlike is"], rows)


def peers(board: Board) -> str:
    rows = [
        ["" if place else f"`{name}`", peer.contestant, *shown(peer.figures), peer.setting]
        for name, (_, *results) in _in_order(board)
        for place, peer in enumerate(sorted(results, key=lambda it: -it.figures.held_out))
    ]
    return _table(["Contest", "Peer", *HALVES, "Setting"], rows)


def confidence(board: Board) -> str:
    rows = []
    for kind, outcomes in board.outcomes.items():
        found = reliability(outcomes)
        shares = [
            f"{right / answers:.0%} of {answers:,}" if answers else ""
            for right, answers in zip(found.right, found.answers, strict=True)
        ]
        rows.append([f"`{kind}`", *shares, f"{found.area:.2f}"])
    ranges = [f"{low} to {high}" for low, high in pairwise(EDGES)]
    return _table(["Contest", *ranges, "Area under the ROC curve"], rows)


def steps(board: Board) -> str:
    rows = []
    for step, losses in sorted(board.losses.items()):
        changed = {name: loss for name, loss in losses.items() if max(map(abs, loss)) >= NO_LOSS}
        rows += [
            ["" if place else f"`{step}`", f"`{name}`", *(f"{it:+.3f}" for it in loss)]
            for place, (name, loss) in enumerate(changed.items())
        ] or [[f"`{step}`", "None changes"]]
    return _table(["Step", "Contest", *HALVES], rows)


def write(page: Path, tables: dict[str, str]) -> None:
    """Put each table between the page's `<!-- NAME -->` and `<!-- end -->` lines."""
    text = page.read_text("utf-8")
    for name, table in tables.items():
        place = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)
        if not place:
            raise SystemExit(f"{page} has no lines <!-- {name} --> and <!-- end -->.")
        text = f"{text[: place.start(1)]}\n{table}\n\n{text[place.end(1) :]}"
    page.write_text(text, "utf-8")


def _in_order(board: Board) -> list[tuple[str, list[Result]]]:
    """Return the results in the order of the contests, with each mean after its group."""
    return sorted(board.results.items(), key=lambda it: CONTESTS.index(matching(it[0])[-1]))


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    filled = ([*row, *[""] * (len(titles) - len(row))] for row in rows)
    head, *body = (f"| {' | '.join(row)} |" for row in [titles, *filled])
    return "\n".join([head, "|---" * len(titles) + "|", *body])
