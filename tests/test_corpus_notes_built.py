"""From the files of a folder to the entities, mentions and quotations that are stored."""

import json

from corpus_files import write
from made_corpus import Built

from suchlike.loaders.readers.corpus import open_corpus


def build(folder, files, path=""):
    corpus = open_corpus([write(folder / "notes", files) / path])
    return Built(folder / "work", corpus.pieces)


def test_quotations_keep_code_and_show_what_is_struck_out(tmp_path):
    runbook = "Never run `DROP TABLE` on [[PostgreSQL]].\n\nWe chose ~~[[MySQL]]~~ nothing yet."
    built = build(tmp_path, {"Runbook.md": runbook, "PostgreSQL.md": "", "MySQL.md": ""})
    assert "Never run DROP TABLE on PostgreSQL." in built.mentions["Runbook", "PostgreSQL"]
    assert "We chose ~~MySQL~~ nothing yet." in built.mentions["Runbook", "MySQL"]


def test_neither_a_files_name_nor_code_is_a_mention(tmp_path):
    notes = {
        "Deploy.md": "Copy your key, and call `Rollback`. Then see Release notes.",
        "Copy.md": "---\ntitle: resources.Copy\n---\n",
        "Rollback.md": "",
        "r.md": "# Release notes",
    }
    built = build(tmp_path, notes)
    assert list(built.counts("Deploy")) == ["Release notes"]
    assert (built.aliases["Copy"], built.aliases["r"]) == ("resources.Copy", "Release notes")


def test_nested_tags_give_a_shared_concept(tmp_path):
    built = build(tmp_path, {"Kiln.md": "Hot. #tool/firing", "Wheel.md": "Round. #tool/forming"})
    edges = {(built.names[a], built.names[b]) for a, b, *_ in built.tables["isa"]}
    assert {("Kiln", "tool"), ("Wheel", "tool")} <= edges


def test_a_link_with_no_page_is_an_entity_in_json_lines_too(tmp_path):
    lines = [json.dumps({"title": title, "links": ["Clay"]}) for title in ("Kiln", "Wheel")]
    built = build(tmp_path, {"a.jsonl": "\n".join(lines)}, "a.jsonl")
    assert set(built.mentions) == {("Kiln", "Clay"), ("Wheel", "Clay")}
