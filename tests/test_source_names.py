"""Data that is loaded again replaces itself, wherever it now is, and never another source."""

import shutil

import pytest
from graphs import names

import suchlike

TABLE = "entity,concept,count\npear,fruit,2\nplum,fruit,3\n"


def test_a_path_that_is_two_sources_is_refused_without_a_name(kb, tmp_path):
    file = tmp_path / "data.csv"
    file.write_text("entity,concept\nsaw,tool\n")
    kb.load_isa(file, source="tools")
    file.write_text("entity,concept\nred,colour\n")
    kb.load_isa(file, source="colours")
    file.write_text(TABLE)
    with pytest.raises(suchlike.LoadConflictError, match=r'"colours" and "tools".*--source'):
        kb.load_isa(file)
    assert [kb.entity(name).concepts[0].name for name in ("saw", "red")] == ["tool", "colour"]


def test_a_copy_of_a_file_counts_once_unless_it_is_named(kb, tmp_path):
    for name in "tax.csv", "tax (1).csv":
        (tmp_path / name).write_text(TABLE)
        loaded = kb.load_isa(tmp_path / name)
    assert (loaded.source, loaded.replaced) == ("tax", True)
    assert any("is a copy of" in note for note in loaded.notes)
    assert kb.sources()[0].origin == str(tmp_path / "tax.csv")
    assert kb.entity("pear").concepts[0].count == 2
    assert any(
        "counts twice" in it for it in kb.load_isa(tmp_path / "tax.csv", source="again").notes
    )
    assert kb.entity("pear").concepts[0].count == 4


def test_a_moved_folder_replaces_its_source_even_if_a_note_has_changed(kb, tmp_path):
    notes = tmp_path / "notes"
    notes.mkdir()
    for name in "Kiln", "Wheel", "Rib", "Glaze":
        (notes / f"{name}.md").write_text(f"The {name} is in the [[Studio]].")
    kb.load_corpus(notes)
    moved = shutil.move(notes, tmp_path / "vault")
    (moved / "Rib.md").write_text("Another [[Kiln]] tool.")
    assert kb.load_corpus(moved).replaced
    assert [(it.name, it.origin) for it in kb.sources()] == [("notes", str(moved))]

    similar = shutil.copytree(moved, tmp_path / "fork")
    (similar / "Kiln.md").write_text("A [[Wheel]].")
    kb.load_corpus(similar)
    assert names(kb.sources()) == ["fork", "notes"]
