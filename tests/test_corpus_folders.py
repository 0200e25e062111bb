import gzip
import random

import pytest
from corpus_files import read, read_corpus, read_folder, spans_of, write

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.documents.choices import Choices
from suchlike.loaders.readers.documents.plain import PART_CHARACTERS


def test_the_summary_counts_each_kind_of_file_that_is_left_out(tmp_path):
    files = {
        "a.md": "A",
        "b.html": "<p>B",
        "deep/c.txt.gz": gzip.compress(b"C"),
        ".trash/old.md": "",
        "photo.png": "",
        "node_modules/x/README.md": "",
        "scan.txt": random.Random(1).randbytes(500),
        "scan.md": b"%PDF\0\0\1",
        "empty.txt": " \n",
        "broken.md": "+++\ntitle = \n+++\n",
    }
    pages, summary = read_folder(tmp_path, files)
    assert [page.path for page in pages.values()] == [
        "a.md",
        "b.html",
        "broken.md",
        "deep/c.txt.gz",
    ]
    assert summary.split("\n") == [
        "Hidden files and folders were left out: 1, such as .trash.",
        "A site's own files and folders were left out: 1, such as node_modules. "
        "To load one, name it.",
        "Files that are not Markdown, HTML, Word, PDF or text were left out: 1, such as photo.png.",
        "Front matter that cannot be parsed was left out: 1, such as broken.md.",
        "Binary files were left out: 2, such as scan.md.",
        "Empty text files were left out: 1, such as empty.txt.",
    ]


@pytest.mark.parametrize("files", [{"a.png": ""}, {"a.txt": b"\0\0\0"}])
def test_a_folder_with_nothing_to_read_is_refused_with_the_cause(tmp_path, files):
    with pytest.raises(
        BadFileError, match=r"no Markdown, HTML, Word, PDF or text.* left out: 1, such as a\."
    ):
        read(tmp_path, files)


def test_a_source_is_named_after_its_folder_or_its_one_file(tmp_path):
    write(tmp_path, {"New.MD": ""})
    assert open_corpus([tmp_path]).name == tmp_path.name
    assert open_corpus([tmp_path / "New.MD"]).name == "New"


@pytest.mark.parametrize(
    ("glob", "left"),
    [
        ("_common/**", "a c d"),
        ("_common", "a d"),
        ("./x/", "a b"),
        ("*.txt", "a b c"),
        ("no", "a b c d"),
    ],
)
def test_exclude_takes_globs_as_git_does(tmp_path, glob, left):
    files = dict.fromkeys(["a.md", "_common/y/b.md", "x/_common/c.md", "x/d.txt"], "Words")
    pages, summary = read_folder(tmp_path, files, exclude=[glob])
    assert sorted(pages) == left.split()
    counted = f"--exclude matches were left out: {4 - len(pages)},"
    assert ('matches --exclude "no"' if glob == "no" else counted) in summary


def test_an_option_for_another_format_is_refused(tmp_path):
    with pytest.raises(InvalidRequestError, match="--text is for a table or JSON Lines, but"):
        open_corpus([tmp_path], choices=Choices(text="body"))


def test_symbolic_links_are_followed_but_not_twice_or_upwards(tmp_path):
    write(tmp_path, {"notes/real/a.md": "", "shared/b.md": "", "private.md": ""})
    links = {
        "shared": "../shared",
        "again": "real",
        "c.md": "real/a.md",
        "up": "..",
        "lost": "lost",
    }
    for name, target in links.items():
        (tmp_path / "notes" / name).symlink_to(target)
    pages, summary = read_folder(tmp_path / "notes", {})
    assert [page.path for page in pages.values()] == ["real/a.md", "shared/b.md"]
    assert "reached twice were read once: 3," in summary
    assert "lead nowhere were left out: 1, such as lost." in summary


def test_an_encoding_is_only_for_the_files_that_need_it(tmp_path):
    files = {
        "a.md": "Café",
        "b.txt": "Café".encode("utf-16"),
        "c.html": '<meta charset="macintosh">Café'.encode("mac-roman"),
        "old/d.md": "\nCafé".encode("cp1252"),
    }
    with pytest.raises(BadFileError, match=r"^old/d\.md, line 2: .*--encoding"):
        read(tmp_path, files)
    pages, _ = read_folder(tmp_path, files, "windows-1252")
    assert [page.text for page in pages.values()] == ["Café"] * 4


def test_a_text_file_is_about_its_name_unless_that_is_a_number(tmp_path):
    pages = read(tmp_path, dict.fromkeys(["Apollo 11.txt", "a/001.txt", "b/001.txt"], "Words"))
    untitled = {title: page.untitled for title, page in pages.items()}
    assert untitled == {"Apollo 11": False, "001 (a)": True, "001 (b)": True}


def test_wrapped_lines_are_joined_and_other_lines_are_not(tmp_path):
    wrapped = [
        "The kiln stands at the back of the yard, well away from the old",
        "barn, and it is fired twice a year by the potters of Saint",
        "Ives.",
    ]
    lines = ["A title", "", *wrapped, "We need:", " - oak", " - elm"]
    sentences = ["This line is a whole sentence, and it has about sixty letters."] * 3
    pages = read(tmp_path, {"a.txt": "\r\n".join(lines), "b.txt": "\n".join(sentences)})
    page = pages["a"]
    assert page.text.split("\n") == ["A title", " ".join(wrapped), "We need:", "- oak", "- elm"]
    assert page.line_at(page.text.index("Ives")) == 5
    assert spans_of(page, *page.enumerations) == ["oak", "elm"]
    assert pages["b"].text.split("\n") == sentences


@pytest.mark.parametrize("unit", ["clay ", "x", "A pot.\n"])
def test_a_long_file_is_read_whole_in_parts_even_if_it_is_one_line(tmp_path, unit):
    text = unit * (1_200_000 // len(unit))
    pages, summary = read_corpus(open_corpus([write(tmp_path, {"all": text}) / "all"]))
    assert [page.title for page in pages[:2]] == ["all, part 1", "all, part 2"]
    assert all(page.untitled and len(page.text) <= PART_CHARACTERS for page in pages)
    assert unit[-1].strip("x").join(page.text for page in pages) == text.strip()
    assert pages[-1].line_at(len(pages[-1].text)) == max(1, text.count("\n"))
    assert summary == ["Long text files were read in numbered parts: 1, such as all."]
