import gzip

import pytest

from suchlike.core.errors import LimitError
from suchlike.loaders.files import read_lines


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
