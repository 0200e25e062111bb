"""The README's chart of the headline ratios."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.measuring import Row

WON, LOST = "#2b6cb0", "#c05621"


def draw(rows: list[Row], path: Path) -> None:
    """Draw each job against the fastest peer that does the same, with the spread of the runs."""
    races = [row for row in rows if row.ratio and row.same_job]
    closest = {row.job: row for row in sorted(races, key=lambda row: -row.ratio)}
    bars = sorted(closest.values(), key=lambda row: row.ratio)
    figure = Figure(figsize=(8, 0.55 * len(bars) + 0.8), layout="constrained")
    axes = figure.subplots()
    labels = [f"{row.job}\nagainst {row.peer_name}" for row in bars]
    below = [row.ratio - min([row.ratio, *row.ratios]) for row in bars]
    above = [max([row.ratio, *row.ratios]) - row.ratio for row in bars]
    ratios = [row.ratio for row in bars]
    colours = [WON if ratio >= 1 else LOST for ratio in ratios]
    drawn = axes.barh(labels, ratios, xerr=[below, above], color=colours, height=0.6)
    axes.bar_label(drawn, [f"{ratio:.{1 if ratio >= 1 else 2}f}×" for ratio in ratios], padding=4)
    axes.margins(x=0.1)
    axes.axvline(1, color="#888888", linestyle="--", linewidth=1)
    axes.set_xlabel("Times as fast as the peer, side by side on two cores")
    axes.tick_params(axis="y", length=0, labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110, metadata={"Software": None})
