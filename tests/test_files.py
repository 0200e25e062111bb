import gzip
import io
import zipfile

import pytest

from suchlike.core.errors import BadFileError, InvalidRequestError, LimitError
from suchlike.core.progress import SILENT
from suchlike.loaders.readers.files import local_file, local_path, origin_of, read_lines


def test_a_bomb_is_refused_before_much_of_it_is_handed_on(tmp_path):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(b"a,b\n" * 2**20) * 100)
    characters = 0
    with pytest.raises(LimitError, match="expands"):
        for line in read_lines(tmp_path / "bomb.gz"):
            characters += len(line)
            assert characters < 2**25


def test_a_small_file_that_compresses_very_well_is_read_whole(tmp_path):
    (tmp_path / "dull.gz").write_bytes(gzip.compress((b"a" * 999 + b"\n") * 40_000))
    assert sum(1 for _ in read_lines(tmp_path / "dull.gz")) == 40_000


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("name", ["Archive.ZIP", "stdin"])
def test_a_zip_of_one_file_is_that_file(tmp_path, name):
    files = {"data/": "", "data/tools.csv": "a,b\n", "__MACOSX/data/._tools.csv": "x"}
    with local_file(zipped(tmp_path / name, files)) as path:
        assert (path.name, path.read_text()) == ("tools.csv", "a,b\n")


def test_a_zip_of_several_files_or_a_damaged_one_is_refused(tmp_path):
    path = zipped(tmp_path / "two.zip", {"a.csv": "a", "b.csv": "b"})
    with pytest.raises(BadFileError, match="only if it holds one file"):
        local_path(str(path), tmp_path, SILENT)
    assert local_path(str(path), tmp_path, SILENT, takes_archives=True) == path
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(BadFileError, match="could not be unpacked"):
        local_path(str(path), tmp_path, SILENT)


@pytest.mark.parametrize(("name", "command"), [("w.xml.7z", "7z x"), ("docs.tar.gz", "tar xf")])
def test_another_archive_is_told_how_to_unpack(tmp_path, name, command):
    (tmp_path / name).touch()
    with pytest.raises(BadFileError, match=f"{command} {name}"):
        local_path(str(tmp_path / name), tmp_path, SILENT)


def test_standard_input_is_a_file_with_no_origin(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"a,b\n"))))
    with local_file("-") as path:
        assert list(read_lines(path)) == ["a,b\n"]
    assert origin_of("-") == ""


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("latin-1", "café"), ("cp932", "①東京"), ("utf_8_sig", "é"), ("mac_roman", "é")],
)
def test_pythons_names_for_encodings_are_known(tmp_path, encoding, text):
    (tmp_path / "t").write_text(text, encoding)
    assert list(read_lines(tmp_path / "t", encoding)) == [text]


@pytest.mark.parametrize("encoding", ["klingon", "hex", ""])
def test_what_is_not_a_text_encoding_is_refused(tmp_path, encoding):
    with pytest.raises(InvalidRequestError, match="not an encoding"):
        list(read_lines(tmp_path / "t", encoding))


def test_a_message_calls_the_file_what_it_is_told_to(tmp_path):
    (tmp_path / "index.md").write_bytes(b"one\ncaf\xe9\n")
    with pytest.raises(BadFileError, match=r"^kilns/index\.md, line 2"):
        list(read_lines(tmp_path / "index.md", name="kilns/index.md"))
