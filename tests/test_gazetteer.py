"""Lists as names, CSV and spaCy's patterns."""

import csv
import io

from graphs import names, write_pages

from suchlike.results.gazetteer import Listed, written


def found_by_spacy(patterns, text, folder):
    import spacy

    (folder / "patterns.jsonl").write_text(patterns)
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler", config={"validate": True}).from_disk(folder / "patterns.jsonl")
    return [(found.text, found.label_, found.id_) for found in nlp(text).ents]


def listed(name, *aliases):
    return Listed(name, "example", name, list(aliases))


def test_spacy_finds_names_and_aliases_as_text_writes_them(tmp_path):
    diseases = [
        listed("Angelman syndrome", "AS"),
        listed("Tay-Sachs disease", "gout"),
        listed("breast_cancer"),
        listed("Sjögren's (disease)"),
        listed("gout"),
    ]
    text = "Breast cancer is as rare as AS, Tay-Sachs disease, Sjögren's, gout or breast cancer."
    assert found_by_spacy(written(diseases, "spacy", "DISEASE"), text, tmp_path) == [
        ("Breast cancer", "DISEASE", "breast_cancer"),
        ("AS", "DISEASE", "Angelman syndrome"),
        ("Tay-Sachs disease", "DISEASE", "Tay-Sachs disease"),
        ("Sjögren's", "DISEASE", "Sjögren's (disease)"),
        ("gout", "DISEASE", "gout"),
        ("breast cancer", "DISEASE", "breast_cancer"),
    ]


def test_no_name_reaches_a_spreadsheet_as_a_formula():
    cells = {
        'Zoë "Z", Jr.': 'Zoë "Z", Jr.',
        "=1+1": "'=1+1",
        "+A1": "'+A1",
        "-A1": "'-A1",
        "@SUM(A1)": "'@SUM(A1)",
        '"=2+2"': '\'"=2+2"',
        "a;=3+3": "a;'=3+3",
        "a\t=4\n=5": "a =4 =5",
    }
    given = [listed(name, "=alias") for name in cells]
    rows = list(csv.DictReader(io.StringIO(written(given, "csv", ""))))
    assert [row["name"] for row in rows] == [*cells.values()]
    assert {row["aliases"] for row in rows} == {"'=alias"}
    assert written(given, "cells", "").splitlines() == [*cells.values()]
    assert written(given, "names", "").splitlines()[1] == "=1+1"


def test_own_names_come_as_typed_before_the_suggestions(demo):
    typed = ["china", "INDIA", "Atlantis"]
    like = names(demo.suggest(typed, negatives="Russia", limit=3))
    whole = demo.gazetteer(typed, negatives="Russia", limit=3)
    assert whole.content.splitlines() == typed + like
    assert [it.entity for it in whole] == ["China", "India", None, *like]
    assert demo.gazetteer(typed, accepted=True).content.splitlines() == typed
    assert demo.gazetteer("Atlantis", accepted=True).content == "Atlantis\n"


def test_the_graphs_aliases_become_patterns(kb, tmp_path):
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl"))
    patterns = kb.gazetteer("Ada Lovelace", format="spacy", label="PERSON").content
    assert found_by_spacy(patterns, "Ada Byron met Charles Babbage in London.", tmp_path) == [
        ("Ada Byron", "PERSON", "Ada Lovelace"),
        ("Charles Babbage", "PERSON", "Charles Babbage"),
    ]


def test_a_saved_list_leaves_as_it_was_typed(kb):
    kb.load_isa([(name, "tree") for name in ("oak", "elm", "ash", "fir")])
    kb.save_list("wood", accept=["OAK", "Ent"], reject=["fir"])
    assert kb.gazetteer(list="wood", accepted=True).content == "OAK\nEnt\n"
    assert names(kb.gazetteer(list="wood")) == ["OAK", "Ent", "ash", "elm"]


def test_suggest_prints_a_format(run, demo):
    asked = ["suggest", "china", "India", "Atlantis", "--limit=2", "--graph", demo.graph]
    done = run(*asked, "--format=csv", check=True)
    rows = [(row["name"], row["role"]) for row in csv.DictReader(io.StringIO(done.stdout))]
    like = [(name, "suggestion") for name in names(demo.suggest(["China", "India"], limit=2))]
    assert rows == [("china", "example"), ("India", "example"), ("Atlantis", "example"), *like]
    assert '"Atlantis" is written as it was typed' in done.stderr
    assert run(*asked, "--accepted").stdout == "china\nIndia\nAtlantis\n"
