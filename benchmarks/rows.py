"""Tables of numbers: a warm `suggest` on a long one, and the load of a wide one."""

from pathlib import Path

import duckdb
import numpy as np
from sklearn.neighbors import NearestNeighbors

from benchmarks.measuring import ROUNDS, Cost, Row, in_process, mean_costs, race, require
from benchmarks.setting import Setting

COLUMNS, CLUSTERS = 20, 1_000
QUERIES, EXAMPLES, LIMIT = 64, 3, 10


def clustered_rows(rows: int, columns: int) -> np.ndarray:
    """Row `i` is near the centre of the cluster `i % CLUSTERS`."""
    random = np.random.default_rng(0)
    centres = random.normal(size=(CLUSTERS, columns))
    noise = random.normal(scale=0.4, size=(rows, columns))
    return (centres[np.arange(rows) % CLUSTERS] + noise).round(3)


def write_table(path: Path, cells: np.ndarray) -> Path:
    columns = {f"x{at}": np.ascontiguousarray(it) for at, it in enumerate(cells.T)}
    with duckdb.connect() as db:
        db.register("cells", {"row": np.arange(len(cells))} | columns)
        db.sql("SELECT 'r' || row AS name, * EXCLUDE (row) FROM cells").to_csv(str(path))
    return path


def long_table(setting: Setting, rows: int = 1_000_000) -> list[Row]:
    """Each round asks about other rows. The peer looks for the neighbours of the examples' mean."""
    cells, graph = clustered_rows(rows, COLUMNS), f"rows-{rows}"
    found = []
    if not setting.has(graph):
        file = write_table(setting.folder / "long.csv", cells)
        load = setting.run(graph, "load", "table", file, "--name", "name")
        found.append(Row(f"Load {rows:,} rows of {COLUMNS} numbers", load))
    points = ((cells - cells.mean(axis=0)) / cells.std(axis=0)).astype(np.float32)
    index = NearestNeighbors(n_neighbors=LIMIT + EXAMPLES, algorithm="brute").fit(points)
    random = np.random.default_rng(1)

    def queries() -> list[np.ndarray]:
        return [
            cluster + CLUSTERS * random.choice(rows // CLUSTERS, EXAMPLES, replace=False)
            for cluster in random.integers(CLUSTERS, size=QUERIES)
        ]

    def peer(examples: np.ndarray) -> list[int]:
        (nearest,) = index.kneighbors([points[examples].mean(axis=0)], return_distance=False)
        return [it for it in nearest.tolist() if it not in examples][:LIMIT]

    with setting.connect(graph) as kb:

        def ours(examples: np.ndarray, reasons: int = 0) -> list[int]:
            names = [f"r{it}" for it in examples]
            return [int(it.name[1:]) for it in kb.suggest(names, limit=LIMIT, reasons=reasons)]

        def precision(answer) -> float:
            asked = queries()
            return np.mean([it % CLUSTERS == q[0] % CLUSTERS for q in asked for it in answer(q)])

        warming, own = in_process(precision, ours)
        theirs = precision(peer)
        require(own > 0.9 * theirs, f"{own:.0%} are of the examples' cluster, against {theirs:.0%}")
        jobs = ours, lambda examples: ours(examples, reasons=3), peer
        bare, explained, peers = zip(
            *(mean_costs(jobs, queries()) for _ in range(ROUNDS)), strict=True
        )
    job, name = f"Warm suggest on {rows:,} rows", "scikit-learn, brute force"
    remark = f"{own:.0%} of the right cluster, and the peer {theirs:.0%}"
    bare = [Cost(it.seconds, warming.megabytes) for it in bare]
    return [
        *found,
        race(job, bare, name, peers, remark),
        race(f"{job}, with reasons", explained, name, peers, same_job=False),
    ]


def wide_table(setting: Setting) -> list[Row]:
    """The yardstick is a table with a hundredth of the columns, so the ratio is below 1."""
    files = [
        write_table(setting.folder / f"wide-{columns}.csv", clustered_rows(60, columns))
        for columns in (1_900, 19)
    ]
    costs = [
        [setting.run(file.stem, "load", "table", file, "--name", "name") for file in files]
        for _ in range(ROUNDS)
    ]
    wide, narrow = zip(*costs, strict=True)
    return [race("Load 60 rows of 1,900 numbers", wide, "19 numbers", narrow, same_job=False)]
