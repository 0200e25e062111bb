"""Data that is loaded again replaces itself, and never another source."""

import shutil

import openpyxl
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


def notes_in(folder, *titles):
    folder.mkdir()
    for title in titles:
        (folder / f"{title}.md").write_text(f"The {title} is in the [[Studio]].")
    return folder


def workbook(path):
    book = openpyxl.Workbook()
    for title, member in ("Fruit", "pear"), ("Tools", "saw"):
        sheet = book.create_sheet(title)
        sheet.append(["entity", "concept"])
        sheet.append([member, title])
    book.save(path)
    return path


@pytest.mark.parametrize("added", ["", "fig,fruit,1\n"])
def test_a_copy_is_refused_until_it_is_named_and_then_replaces_itself(kb, tmp_path, added):
    first, second = tmp_path / "v1.csv", tmp_path / "v2.csv"
    first.write_text(TABLE)
    second.write_text(TABLE + added)
    kb.load_isa(first)
    with pytest.raises(suchlike.LoadConflictError, match=r"copy.*--source v1.*--source v2"):
        kb.load_isa(second)
    kb.load_isa(second, source="v1")
    second.write_text(TABLE + "kiwi,fruit,1\n")
    assert kb.load_isa(second).source == "v1"
    assert kb.entity("pear").concepts[0].count == 2
    assert any("counts twice" in it for it in kb.load_isa(first, source="again").notes)
    assert kb.entity("pear").concepts[0].count == 4


def test_the_command_line_prints_the_two_commands_that_settle_a_copy(kb, run, tmp_path):
    for name in "tax.csv", "tax (1).csv":
        (tmp_path / name).write_text(TABLE)
    kb.load_isa(tmp_path / "tax.csv")
    refused = run("load", "isa", "tax (1).csv", "--graph", kb.graph, cwd=tmp_path)
    command = f"  suchlike load isa 'tax (1).csv' --graph {kb.graph}"
    assert refused.stderr.splitlines()[1:] == [
        f"{command} --source=tax  # to replace",
        f"{command} '--source=tax (1)'  # to keep both",
    ]


def test_a_moved_folder_is_refused_even_if_a_note_has_changed(kb, tmp_path):
    notes = notes_in(tmp_path / "notes", "Kiln", "Wheel", "Rib", "Glaze")
    kb.load_corpus(notes, terms=False)
    moved = shutil.move(notes, tmp_path / "vault")
    (moved / "Rib.md").write_text("Another [[Kiln]] tool.")
    with pytest.raises(suchlike.LoadConflictError, match=r"--source notes.*--source vault"):
        kb.load_corpus(moved)
    assert [(it.name, it.origin) for it in kb.sources()] == [("notes", str(notes))]


def test_folders_that_overlap_never_replace_each_other(kb, tmp_path):
    notes = notes_in(tmp_path / "notes", "Kiln", "Wheel", "Rib", "Glaze")
    kb.load_corpus(notes, notes_in(tmp_path / "work", "Invoice"), terms=False)
    with pytest.raises(suchlike.LoadConflictError, match="To keep both"):
        kb.load_corpus(notes, notes_in(tmp_path / "home", "Garden"))
    assert kb.entity("Invoice").relatable


def test_sites_that_share_only_their_styles_are_two_sources(kb, tmp_path):
    for site, page in ("pottery", "Kiln"), ("garden", "Rake"):
        folder = notes_in(tmp_path / site, page)
        for number in range(30):
            (folder / f"{number}.css").write_text(f"p {{ margin: {number}px }}")
        kb.load_corpus(folder, terms=False)
        shutil.rmtree(folder)
    assert names(kb.sources()) == ["garden", "pottery"]


@pytest.mark.parametrize(("source", "expected"), [(None, ["t", "t Tools"]), ("f", ["f", "t"])])
def test_each_sheet_is_a_source_of_its_own(kb, tmp_path, source, expected):
    file = workbook(tmp_path / "t.xlsx")
    kb.load_isa(file, sheet="Fruit", source=source)
    assert not kb.load_isa(file, sheet="Tools").replaced
    assert [kb.load_isa(file, sheet=it).source for it in ("fruit", "Tools")] == expected
    assert [kb.entity(it).concepts[0].count for it in ("pear", "saw")] == [1, 1]


def test_a_sheet_is_not_taken_for_the_one_that_an_earlier_load_chose_itself(kb, tmp_path):
    book = openpyxl.load_workbook(file := workbook(tmp_path / "t.xlsx"))
    del book["Tools"]
    book.save(file)
    kb.load_isa(file, source="fruit")
    with pytest.raises(suchlike.LoadConflictError, match="--source fruit"):
        kb.load_isa(workbook(file), sheet="Tools")
