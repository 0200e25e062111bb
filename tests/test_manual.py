"""The manual's examples run, and it leaves nothing out."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from suchlike.cli.main import app
from suchlike.core import limits

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md")}
PAGES["README.md"] = (ROOT / "README.md").read_text("utf-8")


def examples(page, language):
    blocks = re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)
    assert blocks
    return "\n".join(blocks)


@pytest.fixture(scope="module")
def demo_output(run):
    return run("demo", "--no-serve", check=True).stdout


@pytest.fixture(scope="module")
def environment(neo4j_environment, demo_output):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return os.environ | neo4j_environment | {"PATH": path}


def test_the_demo_answers_from_a_taxonomy_plain_text_a_table_and_joined_tables(demo_output):
    rows = [line.split("  ")[0] for line in demo_output.splitlines()]
    fabrics, films = (set(rows[start + 2 : start + 7]) for start in (7, 14))
    assert rows[2] == "Russia"
    cloths = "brocade calico canvas chiffon corduroy denim flannel lace muslin organza poplin satin"
    assert fabrics <= {*cloths.split(), "silk", "taffeta"}
    assert len(fabrics) == 5
    assert {"Raging Bull", "The Irishman"} <= films
    assert "director: Martin Scorsese" in demo_output
    assert rows[23] == "Ben Lindqvist"  # who bakes as Ada does, but lives in another city


@pytest.mark.parametrize(
    ("page", "language", "program", "printed"),
    [
        ("tutorial.md", "sh", ["bash", "-ec"], "Pesto mentions both"),
        ("python.md", "python", [sys.executable, "-c"], "Saturday Night Live"),
    ],
)
def test_the_examples_run(environment, tmp_path, page, language, program, printed):
    command = [*program, examples(page, language)]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert printed in done.stdout


def test_the_cypher_examples_give_rows(environment, procedures, cypher):
    for query in examples("cypher.md", "cypher").split(";")[:-1]:
        assert cypher(query), query


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def test_every_command_and_option_is_in_the_manual():
    for name, command in commands(typer.main.get_command(app)):
        options = [it.opts[0] for it in command.params if it.opts[0].startswith("--")]
        for word in name, *options:
            assert re.search(rf"`{word}[ `]", PAGES["command-line.md"]), word


def test_every_setting_and_limit_is_in_the_manual():
    sources = (
        it
        for name in ("service", "loaders", "store", "index", "cypher", "core")
        for it in (ROOT / name).rglob("*.py")
    )
    code = "".join(path.read_text("utf-8") for path in sources)
    for setting in set(re.findall(r'"((?:SUCHLIKE|NEO4J)_[A-Z_]+)"', code)) - {
        "NEO4J_HOME",
        "NEO4J_CONF",
    }:
        assert any(f"`{setting}`" in page for page in PAGES.values()), setting
    for name, value in vars(limits).items():
        if name.isupper():
            forms = [f"{value:,}", f"{value // 2**10} KiB", f"{value // 2**20} Mi"]
            (row,) = (it for it in PAGES["limits.md"].splitlines() if f"`{name}`" in it)
            assert any(form in row for form in forms), name


def test_links_within_the_manual_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for target in re.findall(
            r"\]\((?!https?:|#)([^)#]+)", re.sub(r"```.*?```|`[^`]*`", "", text, flags=re.S)
        ):
            assert (folder / target).exists(), (name, target)
