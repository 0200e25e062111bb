"""Each recipe of the manual runs as it is printed, and gives what it promises."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RECIPES = re.findall(
    r"^```sh\n(.*?)^```", (ROOT / "docs/recipes.md").read_text("utf-8"), re.S | re.M
)
# For each recipe, a file that it writes (None for what it prints) and some text in that file.
PROMISES = [
    {"patterns.jsonl": '{"label": "FABRIC", "pattern": "silk", "id": "silk"}'},
    {"related.json": '"path": "Backup.md"', None: "Upgrading.md"},
    {"site/backup/index.html": '<li><a href="../restoring/">Restoring</a></li>'},
    {None: "cast: Leonardo DiCaprio"},
    {"sheet.filled.csv": "Earth"},
    {None: "bayesian-sets"},
]


@pytest.mark.parametrize(
    ("recipe", "promises"),
    list(zip(RECIPES, PROMISES, strict=True)),
    ids=["text", "site", "mkdocs", "table", "spreadsheet", "gold"],
)
def test_a_recipe_runs(neo4j_environment, kb, tmp_path, recipe, promises):
    (tmp_path / "service").symlink_to(ROOT / "service")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", re.sub(r"--graph \w+", f"--graph {kb.graph}", recipe)],
        env=os.environ | neo4j_environment | {"PATH": path},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for file, text in promises.items():
        assert text in ((tmp_path / file).read_text() if file else done.stdout)
