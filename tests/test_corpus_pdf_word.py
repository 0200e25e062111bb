"""PDF and Word files as pages."""

import random

from corpus_files import read, read_folder, spans_of, targets_of, write
from office_files import docx, locked_pdf, pdf

FIRST = [
    "Studio Handbook",
    "The clinic in the valley often admits patients with acute bronc-",
    "hitis, and most of them are sent home again within a week or",
]
SECOND = ["two. They rest.", "Bring:", "• a towel", "• warm socks"]


def test_a_pdf_is_its_paragraphs_and_lists_without_running_lines(tmp_path):
    file = pdf(FIRST, SECOND, ["The end."], title="Studio handbook", header="Acme, sheet {} of 3")
    page = read(tmp_path, {"h-17.pdf": file})["Studio handbook"]
    assert page.text.split("\n") == [
        "Studio Handbook",
        "The clinic in the valley often admits patients with acute bronchitis, and most of them "
        "are sent home again within a week or two. They rest.",
        "Bring:",
        "a towel",
        "warm socks",
        "The end.",
    ]
    assert [spans_of(page, items) for items in page.enumerations] == [["a towel", "warm socks"]]
    assert [page.line_at(page.text.index(it)) for it in ("week", "two", "end")] == [1, 2, 3]
    assert page.lookup_names == ["h-17"]


def test_rows_that_differ_only_in_their_figures_are_no_running_lines(tmp_path):
    rows = [[f"Kiln {3 * page + at} took {7 * page} hours" for at in range(3)] for page in range(4)]
    page = read(tmp_path, {"log.pdf": pdf(*rows, header="Firing log")})["log"]
    assert page.text.split() == [word for own in rows for row in own for word in row.split()]


def test_a_title_that_the_first_page_lacks_is_not_believed(tmp_path):
    assert list(read(tmp_path, {"Kilns.pdf": pdf(FIRST, title="Microsoft Word - old")})) == [
        "Kilns"
    ]


def test_a_word_file_is_read_as_html_is(tmp_path):
    guide = docx(
        ("Title", "Firing &amp; cooling"),
        ("toc 1", "Cones 3"),
        ("Heading 1", "Cones"),
        "They bend with heat.",
        ("List Bullet", "six"),
        ("List Bullet", "ten"),
    )
    minutes = docx(("Heading 1", "Present"), "Ann.", ("Heading 1", "Absent"), "Bob.")
    files = {"guide.docx": guide, "Minutes.docx": minutes, "~$guide.docx": b"\x05owner"}
    pages = read(tmp_path, files | {"a.md": "See [it](guide.docx) and ![[Minutes.docx]]."})
    page = pages["Firing & cooling"]
    assert page.text == "Firing & cooling\nCones\nThey bend with heat.\nsix\nten"
    assert spans_of(page, page.enumerations[0]) == ["six", "ten"] and not page.source_lines
    assert targets_of(pages["a"]) == ["Firing & cooling", "Minutes"] and len(pages) == 3


def test_files_that_cannot_be_read_are_skipped_counted_and_named(tmp_path):
    files = {
        "good.pdf": pdf(FIRST, None),
        "scan.pdf": pdf(None, None),
        "blank.docx": docx(""),
        "locked.pdf": locked_pdf(),
        "locked.docx": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
        "cut.pdf": pdf(FIRST)[:100],
        "cut.docx": docx("Some words")[:100],
        "empty.pdf": b"",
    }
    pages, summary = read_folder(tmp_path, files)
    assert list(pages) == ["good"]
    assert "such as scans, were left out: 2, such as blank.docx, scan.pdf." in summary
    assert "password were left out: 2, such as locked.docx, locked.pdf." in summary
    assert "Damaged files were left out: 3, such as cut.docx, cut.pdf, empty.pdf." in summary
    assert "only pictures were left out: 1, such as good.pdf, p. 2." in summary


def test_no_damage_to_a_file_stops_a_load(tmp_path):
    chance, files = random.Random(1), {"good.md": "Kept."}
    for number in range(60):
        suffix, data = chance.choice([("pdf", pdf(FIRST, SECOND)), ("docx", docx(*FIRST))])
        place = chance.randrange(len(data))
        files[f"{number}.{suffix}"] = data[:place] + chance.randbytes(4) + data[place + 4 :]
    assert read(tmp_path, files)["good"].text == "Kept."


def test_the_pdf_of_a_word_file_is_a_copy_and_a_paper_beside_its_notes_is_not(tmp_path):
    files = {"a.docx": docx(*FIRST[2:] * 2), "a.pdf": pdf(FIRST[2:] * 2)}
    files |= {"b.md": "What I think of the paper, in brief.", "b.pdf": pdf(SECOND)}
    pages, summary = read_folder(tmp_path, files)
    assert {page.path for page in pages.values()} == {"a.docx", "b.md", "b.pdf"}
    assert "a.pdf, which repeats a.docx" in summary


def test_a_quotation_from_a_pdf_gives_its_page(kb, tmp_path):
    lines = ["A Kiln fires a Glaze.", "They have oak, elm and ash.", "It is of elm, ash or oak."]
    files = {"Notes.pdf": pdf(["Preface."], lines), "Kiln.md": "Hot.", "Glaze.md": "Shiny."}
    kb.load_corpus(write(tmp_path, files))
    quoted = {it.sentence for it in kb.suggest(["oak", "elm"])[0].evidence if it.sentence}
    assert quoted == {"They have oak, elm and ash. (p. 2)"}
    quoted = {it.text for piece in kb.why("Kiln", "Glaze").evidence for it in piece.sentences}
    assert "A Kiln fires a Glaze. (p. 2)" in quoted


def test_a_passage_that_is_close_in_meaning_gives_its_page_too(kb, tmp_path):
    late = "The parcel that I ordered three weeks ago from the shop has not yet come to my house."
    files = {
        "Letter.pdf": pdf(["I forgot my password."], [], [late]),
        "Query.md": "We are waiting for the delivery of a package.",
        "Other.md": "Cannot sign in, the login keeps failing.",
    }
    kb.load_corpus(write(tmp_path, files), meaning=True)
    (piece,) = (it for it in kb.why("Query", "Letter").evidence if it.kind == "meaning")
    assert piece.sentences[0].text == f"{late} (p. 3)" and "… (p. 3)" in piece.summary
    (piece,) = (it for it in kb.why("Letter", "Query").evidence if it.kind == "meaning")
    assert "… (p. 3)" in piece.summary
