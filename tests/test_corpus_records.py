"""Texts that are rows, lines or strings."""

import json

import pandas as pd
import pytest
from corpus_files import read_corpus, write

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.loaders.readers.corpus import open_corpus, open_data
from suchlike.loaders.readers.documents.choices import Choices

TEXTS = ['Clay, "wet".\nIt dries.', None, "Glaze shines."]
NEWS = pd.DataFrame({"Id": [7, 8, 9], "Head": ["Clay", None, None], "Body": TEXTS})


def saved(folder, name):
    path = folder / name
    if name.endswith(".parquet"):
        import duckdb

        duckdb.from_df(NEWS.astype(object)).write_parquet(str(path))
    elif name.endswith(".jsonl"):
        NEWS.to_json(path, orient="records", lines=True)
    elif name.endswith(".xlsx"):
        NEWS.to_excel(path, index=False)
    else:
        NEWS.to_csv(path, index=False, sep="\t" if name.endswith(".txt") else ",")
    return path


def seen(corpus):
    return [(page.title, page.untitled, page.text) for page in read_corpus(corpus)[0]]


@pytest.mark.parametrize("suffix", ["csv.gz", "txt", "xlsx", "parquet", "jsonl"])
def test_a_column_of_any_table_gives_the_same_pages(tmp_path, suffix):
    path = saved(tmp_path, f"news.{suffix}")
    assert seen(open_corpus([path], choices=Choices(text="body"))) == [
        ("news 1", True, TEXTS[0]),
        ("news 3", True, TEXTS[2]),
    ]
    pages, summary = read_corpus(open_corpus([path], choices=Choices(text="Body", title="head")))
    assert [page.title for page in pages] == ["Clay", "news 3"]
    assert any(
        line.startswith("Pages with no title were named by their number: 1") for line in summary
    )


@pytest.mark.parametrize("name", ["news.csv", "news.jsonl"])
@pytest.mark.parametrize("choices", [Choices(), Choices(text="story"), Choices("body", "name")])
def test_a_missing_column_is_named_with_those_that_are_there(tmp_path, name, choices):
    with pytest.raises(BadFileError, match=r'(?i)"id", "head"(,| and) "body"') as raised:
        read_corpus(open_corpus([saved(tmp_path, name)], choices=choices))
    assert (choices.title or choices.text or "--text") in raised.value.message


def test_columns_called_text_and_title_need_no_option(tmp_path):
    write(tmp_path, {"a.csv": "Title,Year,Text\nKiln,2020,Hot.\n"})
    assert seen(open_corpus([tmp_path / "a.csv"])) == [("Kiln", False, "Hot.")]


def test_the_records_of_several_files_stay_apart(tmp_path):
    write(tmp_path, {"a/n.jsonl": '"One."', "b/n.jsonl": json.dumps([{"text": "Two."}])})
    pages, _ = read_corpus(open_corpus([tmp_path / "a/n.jsonl", tmp_path / "b/n.jsonl"]))
    assert [(page.title, page.text) for page in pages] == [
        ("a/n.jsonl 1", "One."),
        ("b/n.jsonl 1", "Two."),
    ]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (NEWS, "Body"),
        (NEWS["Body"], None),
        (iter(TEXTS), None),
        (({"text": it} for it in TEXTS), None),
    ],
)
def test_pythons_texts_are_named_after_their_source(data, text):
    corpus = open_data(data, Choices(text=text, source="news"))
    assert seen(corpus) == [("news 1", True, TEXTS[0]), ("news 3", True, TEXTS[2])]


def test_what_is_not_text_is_refused():
    with pytest.raises(InvalidRequestError, match=r"load_corpus\(\*paths\)"):
        open_data([__file__])
    with pytest.raises(BadFileError, match="Item 2 is list, not a string"):
        seen(open_data(["a", ["b"]]))


def test_a_connection_loads_strings_and_the_column_of_a_file(kb, tmp_path):
    kb.load_corpus(iter(TEXTS), source="tickets")
    loaded = kb.load_corpus(saved(tmp_path, "news.csv"), text="Body", title="Head")
    assert any('"news 3"' in note for note in loaded.notes)
    assert {source.name for source in kb.sources()} == {"tickets", "news"}
    with pytest.raises(InvalidRequestError, match="paths, or one collection"):
        kb.load_corpus(TEXTS, TEXTS)
