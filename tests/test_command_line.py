import json
import subprocess
import sys

from graphs import names


def test_json_is_what_python_gives(run, demo):
    asked = ["suggest", "China", "India", "--not", "Japan", "--model", "prm+fg+no", "--limit", 3]
    printed = run(*asked, "--graph", demo.graph, "--json", check=True).stdout
    expected = demo.suggest(["China", "India"], negatives="Japan", model="prm+fg+no", limit=3)
    assert json.loads(printed) == expected.to_dict()


def test_answers_go_to_standard_output_and_remarks_to_standard_error(run, demo):
    done = run("suggest", "China", "India", "Brazil", "Rusia", "--graph", demo.graph)
    assert done.stdout.splitlines()[2].startswith("Russia")
    assert "Rusia" not in done.stdout
    assert "Did you mean Russia" in done.stderr


def test_an_error_has_the_shape_of_the_api(run, demo):
    failed = run("why", "Brad Pitt", "Nobody Here", "--graph", demo.graph, "--json")
    assert failed.returncode == 1
    assert json.loads(failed.stdout)["error"]["code"] == "unknown_name"


def test_a_file_goes_from_load_to_export_to_drop(run, kb, tmp_path):
    (tmp_path / "food.tsv").write_text("pear\tfruit\t2\nplum\tfruit\t1\nfig\tfruit\t1\n")
    (tmp_path / "candidates.txt").write_text("plum\n\n")

    def command(*arguments):
        return run(*arguments, "--graph", kb.graph, "--json", cwd=tmp_path)

    assert "--columns" in command("load", "isa", "food.tsv").stderr
    loaded = command("load", "isa", "food.tsv", "--columns", "entity,concept,count")
    assert json.loads(loaded.stdout)["counts"] == {"entities": 4, "isa edges": 3}
    within = json.loads(command("suggest", "pear", "--within-file", "candidates.txt").stdout)
    assert [result["name"] for result in within["results"]] == ["plum"]
    assert json.loads(command("export", "out").stdout) == {"files": ["out/1-food.isa.csv"]}
    assert command("drop", "food").returncode == 0
    assert kb.graph not in names(kb.graphs())


def test_fill_continues_a_column(run, demo, tmp_path):
    (tmp_path / "list.csv").write_text("Places\nChina\nIndia\nBrazil\n")
    run("fill", tmp_path / "list.csv", "--rows", 1, "--graph", demo.graph, check=True)
    assert (tmp_path / "list.filled.csv").read_text().splitlines()[4].startswith("Russia")


def test_a_name_cannot_drive_the_terminal(kb):
    kb.load_isa([("pear", "fruit"), ("plum", "fruit")])
    answer = kb.suggest(["pear", "\x1b[2Jfig"])
    assert answer.unknown == ["\x1b[2Jfig"]
    assert "\x1b" not in repr(answer)


def test_a_question_imports_no_loader():
    imported = "import sys, suchlike.cli.main; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", imported], text=True).split()
    assert not {"duckdb", "numba", "scipy", "flask", "httpx", "lxml"} & set(modules)


def test_a_question_does_not_wait_for_pandas(run, demo):
    timed = {"PYTHONPROFILEIMPORTTIME": "1"}
    imports = run("suggest", "China", "--graph", demo.graph, env=timed, check=True).stderr
    assert "neo4j.api" in imports
    assert "pandas.core" not in imports


def test_ctrl_c_before_the_command_has_begun_prints_nothing():
    program = """
import signal, sys
sys.addaudithook(lambda event, it: it[:1] == ("typer",) and signal.raise_signal(signal.SIGINT))
from suchlike.__main__ import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")
