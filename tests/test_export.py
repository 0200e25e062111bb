import gzip
import json
import re
import shutil
from contextlib import suppress
from urllib.parse import unquote

import pyoxigraph
import pytest
from graphs import FRUIT, load_everything, names, write_pages
from rdf_files import PREFIXES
from recordings import FOLDER, load_films

import suchlike
from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.loaders.export.carrying import PAGES, TRIPLES, find_export

TWO_OF_ONE_NAME = f"""{PREFIXES}
:A rdfs:subClassOf :B . :B rdfs:subClassOf :A . :god rdfs:subClassOf :A .
:j1 a :god ; rdfs:label "Juno" ; :era "Roman" . :j2 a :probe ; rdfs:label "Juno" ; :visits :jove .
:jove a :god ; :spouse :j1 ; :era "Roman" . :vesta a :god . :Galileo a :probe ; :visits :jove .
<http://example.org/faulty|iri> a :probe .
"""


def reloaded(kb, files):
    for file in files:
        name, kind = re.fullmatch(r"\d+-(.+)\.(\w+)\.\w+", unquote(file.name)).groups()
        getattr(kb, f"load_{kind}")(file, source=name)
    return kb


def answers(kb, names):
    """Everything that the questions say of some names, to four digits."""
    found = []
    for name, other in zip(names, names[1:] + names[:1], strict=True):
        for ask, arguments in (
            (kb.suggest, [[name]]),
            (kb.suggest, [[name, other]]),
            (kb.related, [name]),
            (kb.why, [name, other]),
        ):
            try:
                answer = ask(*arguments).to_dict()
            except suchlike.UnknownNameError as error:
                answer = error.message
            text = json.dumps(answer).replace(kb.graph, "")
            found.append(json.loads(text, parse_float=lambda number: f"{float(number):.4g}"))
    return found


@pytest.fixture(scope="module")
def exported(new_graph, tmp_path_factory):
    """A source of each kind."""
    folder = tmp_path_factory.mktemp("export")
    kb = load_everything(new_graph(), folder)
    (folder / "junos.ttl").write_text(TWO_OF_ONE_NAME)
    kb.load_rdf(folder / "junos.ttl")
    odd = ["=1+1", "-x", "NaN", "007", 'a "b", c', "#hash", "entity", "Co", "CO"]
    kb.load_isa([(name, "@odd", 1.125) for name in odd], source="../odd")
    films = [("Heat", "Mann", "a"), ("Heat", "Lang", "b"), ("Ali", "Mann", "c"), ("M", "Lang", "d")]
    rows = [dict(zip(("title", "by", "id"), film, strict=True)) for film in films]
    kb.load_table(rows, name="title", id="id", source="films")
    return kb, kb.export(folder / "out")


def test_the_sample_gives_the_same_answers_after_export_and_load(demo, kb, tmp_path):
    files = demo.export(tmp_path)
    assert [file.name for file in files] == ["1-pages.corpus.jsonl", "2-taxonomy.isa.csv"]
    names = ["China", "India", "Brad Pitt", "Angelina Jolie", "apple"]
    assert demo.suggest(names[:2]) and demo.related("Brad Pitt")
    assert answers(reloaded(kb, files), names) == answers(demo, names)


def test_every_kind_of_source_gives_the_same_answers(exported, kb):
    original, files = exported
    names = ["Juno", "jove", "Galileo", "faulty|iri", "apple", "plum", "pear", "Co", "-x"]
    names += ["Ada Lovelace", "Charles Babbage", "London", "007", "Heat", "Ali"]
    assert answers(reloaded(kb, files), names) == answers(original, names)


def test_an_export_obeys_the_edits(new_graph, kb, tmp_path):
    edited = new_graph()
    edited.load_isa(FRUIT, source="fruit")
    edited.load_corpus(write_pages(tmp_path / "pages.jsonl"))
    edited.edit.add("quince", "fruit")
    edited.edit.merge("plum", "pear")
    edited.edit.hide("Krill")
    edited.edit.remove("apple", "company")
    edited.edit.remove("Ada Lovelace", "Analytical Engine")
    reloaded(kb, edited.export(tmp_path / "out"))
    assert {it.name for it in kb.suggest(["plum"])} == {"apple", "quince"}
    assert [it.name for it in kb.concepts(["apple"])] == ["fruit"]
    assert {len(it.steps) > 1 for it in kb.why("Ada Lovelace", "Analytical Engine").paths} == {True}
    assert "Analytical Engine" not in [it.name for it in kb.related("Ada Lovelace")]
    with pytest.raises(suchlike.UnknownNameError):
        kb.related("Krill")


def file_of(exported, ending):
    return next(file for file in exported[1] if file.name.endswith(ending))


def test_other_tools_read_pages_and_plain_triples(exported):
    pages = list(map(json.loads, file_of(exported, ".jsonl").read_text().splitlines()))
    ada = next(page for page in pages if page["title"] == "Ada Lovelace")
    assert "Charles Babbage" in ada["links"]
    assert "Babbage" in ada["text"]
    triples = pyoxigraph.parse(path=file_of(exported, "junos.rdf.nt"))
    plain = [tuple(term.value.rpartition("/")[2] for term in it.triple) for it in triples]
    assert ("j2", "urn:suchlike:visits", "jove") in plain
    assert [it[0] for it in plain if it[2] == "Juno"] == ["j1", "j2"]


def test_no_exported_cell_is_a_formula(exported):
    assert " =1+1, @odd,1.1250" in file_of(exported, "odd.isa.csv").read_text().splitlines()


def test_export_overwrites_nothing(exported):
    kb, files = exported
    with pytest.raises(suchlike.BadFileError, match="not empty"):
        kb.export(files[0].parent)


def restored_names(data, path):
    path.write_bytes(data)
    export = find_export([path], PAGES if ".jsonl" in path.suffixes else TRIPLES, "utf-8")
    work = Workspace(path.parent)
    return work.rows(f"SELECT name FROM {export.restore(work, SILENT).entities}")


@pytest.mark.parametrize("ending", [".jsonl", "junos.rdf.nt"])
def test_an_export_may_be_saved_again_but_not_changed(exported, tmp_path, ending):
    file = file_of(exported, ending)
    shutil.copy(file.with_suffix(".tables.zip"), tmp_path)
    data, copy = file.read_bytes(), tmp_path / file.name
    names, lines = restored_names(data, copy), data.splitlines(keepends=True)
    assert len(names) > 3
    saved = b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n"
    assert restored_names(gzip.compress(saved), tmp_path / f"{file.name}.gz") == names
    for changed in (
        data.replace(b"Juno", b"Hera").replace(b"Lovelace", b"King"),
        b"".join(lines[:-1]),
        b"".join(lines[:1] + lines[2:]),
        data + lines[1],
    ):
        with pytest.raises(suchlike.BadFileError, match="changed or cut short after"):
            restored_names(changed, copy)
    for place in range(len(data) // 2, len(data), len(data) // 16):
        with suppress(suchlike.BadFileError):
            assert restored_names(data[:place] + b"A" + data[place + 1 :], copy) == names


def test_an_export_without_its_tables_is_refused(exported, kb, tmp_path):
    alone = shutil.copy(file_of(exported, ".jsonl"), tmp_path)
    with pytest.raises(suchlike.BadFileError, match=r"needs \d-pages.corpus.tables.zip beside it"):
        kb.load_corpus(alone)


def test_exports_that_hold_their_tables_in_base64_still_load(kb):
    kb.load_rdf(FOLDER / "export-2" / "1-films.rdf.nt.gz")
    kb.load_corpus(FOLDER / "export-2" / "3-notes.corpus.jsonl.gz")
    assert kb.entity("18").name == "Hamlet"
    assert sorted(it.path for it in kb.related("Oak")) == ["ash.md", "elm.md"]


def test_saved_lists_are_exported_and_find_their_rows_in_the_copy(new_graph, kb, tmp_path):
    original = new_graph()
    load_films(original, tmp_path)
    original.save_list("Kings", accept=["20", "Othello", "Lear"], reject=["17"], concept="drama")
    original.edit.hide("Othello")
    original.edit.add("18", "favourite")
    films, added, lists = original.export(tmp_path / "out")
    assert "Othello" not in lists.read_text()
    kb.load_rdf(films, source="copy")
    kb.load_rdf(added, source="edits")
    assert [it.ref for it in kb.entity("favourite").members] == ["copy:18"]
    (saved,) = kb.load_lists(lists)
    assert (saved.accepted, saved.rejected) == (["copy:20", "Lear"], ["copy:17"])
    assert (saved.concept, names(kb.lists())) == ("drama", ["Kings"])
    with pytest.raises(suchlike.InvalidRequestError, match='already a list "Kings"'):
        kb.load_lists(lists)
    with pytest.raises(suchlike.BadFileError, match="not a file of lists"):
        kb.load_lists(films)


def test_an_export_is_loaded_alone_or_as_what_it_shows(exported, kb, tmp_path):
    file, plain = file_of(exported, "junos.rdf.nt"), tmp_path / "plain.nt"
    plain.write_text(file.read_text().partition("\n")[2].replace("Galileo", "Cassini"))
    with pytest.raises(suchlike.BadFileError, match="Load it alone"):
        kb.load_rdf(plain, file)
    kb.load_rdf(plain)
    assert kb.entity("Cassini").types == ["probe"]
