"""A hidden name is in no reason, quotation, cell or export."""

import json
import random
import re
import zipfile

import duckdb
import pytest
from graphs import write_pages
from recordings import FILMS, load_films

from suchlike.index.hidden import HiddenNames

CLOTHS = ["tweed", "flannel", "linen", "denim", "velvet", "satin", "canvas"]
TOOLS = ["hammer", "chisel", "wrench", "pliers", "mallet", "spanner"]
FRAMES = [
    "The order was for {}, {} and {}.",
    "We are out of {}, {} and {} in the shop.",
    "She prefers the {} to the {} and to the {}.",
    "He put the {} on the {} beside the {}.",
]


@pytest.fixture(scope="module")
def text(new_graph, tmp_path_factory):
    chance = random.Random(0)

    def page(number):
        things = CLOTHS if number % 2 else TOOLS
        sentences = [chance.choice(FRAMES).format(*chance.sample(things, 3)) for _ in range(6)]
        return {"title": f"Note {number}", "text": " ".join(sentences)}

    kb = new_graph()
    path = write_pages(tmp_path_factory.mktemp("text") / "notes.jsonl", map(page, range(40)))
    kb.load_corpus(path, terms=True)
    return kb


def everything_said(kb):
    answers = [
        kb.suggest(["flannel", "linen"], reasons=50),
        kb.concepts(["flannel", "linen", "denim"], limit=100),
        kb.odd(["flannel", "linen", "denim", "hammer"]),
        kb.why("flannel", "linen", limit=100),
        kb.why("Note 1", "Note 3", limit=100),
        kb.related("flannel"),
        kb.entity("flannel"),
        kb.gazetteer(["flannel", "linen"], format="csv"),
    ]
    return json.dumps([answer.to_dict() for answer in answers]).lower()


def everything_exported(kb, folder):
    kb.export(folder)
    texts = [file.read_text() for file in folder.iterdir() if file.suffix != ".zip"]
    for archive in list(folder.glob("*.zip")):
        with zipfile.ZipFile(archive) as tables:
            tables.extractall(folder / archive.stem)
    texts += [str(duckdb.read_parquet(str(it)).fetchall()) for it in folder.glob("*/*.parquet")]
    return " ".join(texts).lower()


def test_a_hidden_term_is_in_no_answer_and_no_export_until_it_is_shown_again(text, tmp_path):
    before = everything_said(text)
    assert re.search(r"in a list with [a-z, ]*tweed", before)
    hiding = text.edit.hide("tweed")
    said = everything_said(text)
    assert "tweed" not in said
    assert "in a list with" in said
    exported = everything_exported(text, tmp_path)
    assert ("tweed" in exported, "flannel" in exported) == (False, True)
    text.edit.undo(hiding.id)
    assert everything_said(text) == before


def test_a_hidden_value_leaves_the_cells_but_a_visible_namesake_keeps_its_name(kb, tmp_path):
    load_films(kb, tmp_path, [*FILMS, (25, "Ophelia", "Claire McCarthy", "Hamlet")])
    kb.edit.hide("Orson Welles")
    kb.edit.hide("17")
    assert "Welles" not in str(kb.entity("Othello").to_dict())
    assert "Hamlet" in [value for cell in kb.entity("Ophelia").cells for value in cell.values]
    exported = everything_exported(kb, tmp_path / "out")
    assert ("welles" in exported, "hamlet" in exported) == (False, True)


@pytest.mark.parametrize(
    ("hidden", "written", "shown"),
    [
        ("C++", "C++ is not C.", "… is not C."),
        ("US", "Tell us of the US.", "Tell us of the …."),
        ("new_york", "New  York's mayor, of York", "…'s mayor, of York"),
        ("São Paulo", "SÃO PAULO", "…"),
        ("cat", "cats, scatter", "…, scatter"),
    ],
)
def test_only_whole_hidden_names_are_taken_out_of_a_text(hidden, written, shown):
    assert HiddenNames([hidden]).redact(written) == shown
