"""The README's chart of the headline ratios."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.measuring import Row

NOT_RACES = ("add four rows", "one command-line question")


def draw(rows: list[Row], path: Path) -> None:
    """One bar for each job, against the fastest of its peers."""
    raced = sorted((row for row in rows if row.ratio), key=lambda row: -row.ratio)
    bars = sorted(
        {it.job: it for it in raced if it.job not in NOT_RACES}.values(), key=lambda it: it.ratio
    )
    figure = Figure(figsize=(8, 0.55 * len(bars) + 0.8), layout="constrained")
    axes = figure.subplots()
    labels = [f"{row.job}\nagainst {row.peer_name}" for row in bars]
    drawn = axes.barh(labels, [row.ratio for row in bars], color="#2b6cb0", height=0.6)
    axes.bar_label(drawn, fmt="%.1f×", padding=4)
    axes.axvline(1, color="#888888", linestyle="--", linewidth=1)
    axes.set_xlabel("Times as fast as the peer, side by side on two cores")
    axes.tick_params(axis="y", length=0, labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110, metadata={"Software": None})
