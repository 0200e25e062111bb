"""Notes that change: answers that say so, `links --diff` and `--watch`."""

import shutil
import subprocess
import threading

import pytest
from graphs import names

import suchlike
from suchlike.core.report import Report
from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.documents import documents
from suchlike.loaders.readers.documents.folders import list_pages
from suchlike.loaders.readers.documents.memo import Memo
from suchlike.loaders.readers.pages import read_piece
from suchlike.patching.link_syntax import LinkWriter, find_words
from suchlike.results import MissingLink

NOTES = {
    "Bisque firing.md": "A first firing hardens the clay in the kiln, before any [[Ash glaze]].\n",
    "glazes/Ash glaze.md": "Wood ash melts in the kiln and runs down the clay.\n",
    "Celadon.md": "A green coat.\r\nPour it after the Bisque firing of the clay in the kiln.\r\n",
    "Raku é.md": "Clay leaves the kiln hot.\nUse no Ash glaze here, nor skip the Bisque firing.",
}


@pytest.fixture
def vault(tmp_path):
    for path, text in NOTES.items():
        (tmp_path / "vault" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vault" / path).write_bytes(text.encode())
    return tmp_path / "vault"


def test_answers_say_when_the_notes_have_changed(kb, vault):
    kb.load_corpus(vault, terms=False, exclude="drafts")
    (vault / "drafts").mkdir()
    for ignored in "drafts/Idea.md", "photo.png":
        (vault / ignored).write_text("An idea.")
    assert not kb.links().stale and "Celadon" in [it.page for it in kb.links()]

    (vault / "Celadon.md").write_text("Pour it after the [[Bisque firing]].")
    (vault / "Tenmoku.md").write_text("A black coat.")
    links = kb.links()
    assert {it.page for it in links} == {"Raku é"} and "Celadon.md" in links.remarks()[0]
    assert kb.related("Celadon").stale == kb.why("Celadon", "Raku é").stale == ["vault"]
    with pytest.raises(suchlike.UnknownNameError, match="Load it again"):
        kb.related("Tenmoku")
    assert b"Celadon" not in bytes(kb.links_diff())

    kb.load_corpus(vault, terms=False)
    assert not kb.related("Celadon").stale


@pytest.mark.parametrize("program", [["git", "apply"], ["patch", "-p1"]])
def test_the_patch_applies_and_its_links_are_not_proposed_again(kb, vault, program, monkeypatch):
    if not shutil.which(program[0]):
        pytest.skip(f"{program[0]} is not on PATH")
    monkeypatch.chdir(vault.parent)
    kb.load_corpus(vault, terms=False)
    patch = kb.links_diff()
    assert (patch.links, patch.notes) == (3, [])
    assert (vault / "Celadon.md").read_bytes() == NOTES["Celadon.md"].encode()
    subprocess.run(program, input=bytes(patch), check=True)
    assert (vault / "Celadon.md").read_bytes() == (
        b"A green coat.\r\nPour it after the [[Bisque firing]] of the clay in the kiln.\r\n"
    )
    assert (
        (vault / "Raku é.md")
        .read_text()
        .endswith("[[Ash glaze]] here, nor skip the [[Bisque firing]].")
    )
    kb.load_corpus(vault, terms=False)
    assert not kb.links()


@pytest.mark.parametrize(
    ("settings", "own_link", "expected"),
    [
        (".obsidian", "", "[[Ash glaze|the ashes]]"),
        (".obsidian", "[a](a.md)", "[the ashes](../glazes/Ash%20glaze.md)"),
        ("dendron.yml", "[[grey|Ash glaze]]", "[[the ashes|Ash glaze]]"),
        ("mkdocs.yml", "`[[1]]`", "[the ashes](../glazes/Ash%20glaze.md)"),
        ("hugo.toml", "", '[the ashes]({{< relref "../glazes/Ash glaze.md" >}})'),
        ("_config.yml", "", "[the ashes]({% link glazes/Ash glaze.md %})"),
    ],
)
def test_a_link_is_written_in_the_sites_own_syntax(vault, settings, own_link, expected):
    (vault / settings).touch()
    writer = LinkWriter(list_pages([vault], [], Report()), [own_link])
    link = MissingLink("Kiln", "tools/Kiln.md", 1, "", "", "Ash glaze", "glazes/Ash glaze.md", 1)
    assert writer.in_markdown(link, "the ashes", "Use the ashes.") == expected
    assert writer.in_markdown(link, "the ashes", "| the ashes |") == expected.replace("|", r"\|")


@pytest.mark.parametrize(
    "line",
    [
        "[[kiln]] ![a kiln](x.png) [the kiln][1] <a href=x>kiln</a>",
        '<img alt="kiln"> {{< figure title="kiln" >}} https://example.org/?q=kiln',
        "`fire the kiln` #kiln kiln.png kiln-dried $a kiln$",
    ],
)
def test_no_link_is_put_inside_other_markup(line):
    assert find_words(line, "kiln") is None
    assert find_words(f"{line} in a kiln.", "kiln") == (len(line) + 6, len(line) + 10)


def test_watching_follows_saves_and_outlasts_a_half_written_note(kb, vault):
    stop = threading.Event()
    (deadline := threading.Timer(120, stop.set)).start()
    try:
        loads = kb.watch_corpus(vault, terms=False, stop=stop)
        assert not next(loads).replaced
        (vault / "Tenmoku.md").write_bytes("Black clay in the kiln é.".encode()[:-2])
        assert isinstance(next(loads), suchlike.BadFileError)
        assert kb.related("Celadon")
        for number in range(20):
            (vault / "Tenmoku.md").write_text(f"Wood ash melts, {number} times. [[Ash glaze]]")
        (vault / "Celadon.md").unlink()
        assert next(loads).replaced
        related = kb.related("Tenmoku")
        assert related[0].name == "Ash glaze" and "Celadon" not in names(related)
        (vault / "photo.png").write_text("no page")
        threading.Timer(0.5, stop.set).start()
        assert list(loads) == []
    finally:
        deadline.cancel()


def test_a_remembered_page_is_read_again_only_if_it_or_its_links_have_changed(vault, monkeypatch):
    read = []
    read_note = documents.read_note
    monkeypatch.setattr(
        documents, "read_note", lambda *it: read.append(it[0].path) or read_note(*it)
    )

    def pages():
        return [read_piece(piece) for piece in open_corpus([vault]).pieces]

    (vault / "Celadon.md").write_text("Unlike [Tenmoku](Tenmoku.md) and [Shino](Shino.md).")
    memo = Memo()
    with memo.during_load():
        pages()
    (vault / "Tenmoku.md").write_text("A black coat.")
    expected = pages()
    read.clear()
    with memo.during_load():
        assert pages() == expected
    assert read == ["Celadon.md", "Tenmoku.md"] and len(memo.earlier) == 2 * 5  # outlines too
