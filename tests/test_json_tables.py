"""However JSON is laid out, each object keeps its own cells."""

import json

import pytest

ROWS = [{"name": "A", "price": 990}, {"name": "B", "price": 1010}, {"name": "C", "price": 5000}]


@pytest.mark.parametrize("layout", [json.dumps(ROWS), json.dumps(ROWS).replace("}, ", "},\n", 1)])
def test_objects_on_one_line_do_not_get_each_others_cells(kb, tmp_path, layout):
    (tmp_path / "t.json").write_text(layout)
    kb.load_table(tmp_path / "t.json", "name")
    nearest = kb.related("A", cells=True)[0]
    assert (nearest.name, nearest.cells) == ("B", {"price": ["1010"]})
