from math import log

import numpy as np
import pytest

from suchlike.index import profiles as module
from suchlike.index.records import PROFILE


@pytest.mark.parametrize("edges_at_once", [1, 100])
def test_profiles_describe_each_name(monkeypatch, edges_at_once):
    monkeypatch.setattr(module, "_SLICE", edges_at_once)
    keys = [["alone", "lead"], [], ["metal", "poison", "toxic metal"]]
    entity, concept = np.array([[1, 1, 4, 4], [2, 4, 2, 3]], np.int32)
    found = module.profiles(entity, concept, np.array([6.0, 1, 4, 1]), iter(keys), 5)

    assert set(found) == set(PROFILE.names) - {"id"}
    assert found["entity_total"].tolist() == [0, 7, 0, 0, 5]
    assert found["concept_total"].tolist() == [0, 0, 10, 1, 1]
    assert found["concept_count"].tolist() == [0, 2, 0, 0, 2]
    assert found["member_count"].tolist() == [0, 0, 2, 1, 1]
    assert found["concept_weight"][2] == pytest.approx(log(7) + log(5))
    assert found["entity_norm"][1] == pytest.approx((0.6**2 + 1) ** 0.5)
    assert found["head_share"].tolist() == [0, 0, 0, 0, 0.8 * 255]
    assert found["concept_share"][[1, 3]].tolist() == [0, 255]
    assert found["words"].tolist() == [1, 1, 1, 1, 2]
    assert found["head"][2] == found["head"][4] != found["head"][1]


def test_a_graph_without_edges_has_finite_profiles():
    none = np.array([], np.int32)
    for keys in [], ["alone"]:
        found = module.profiles(none, none, np.array([]), [keys], len(keys))
        assert all(len(each) == len(keys) and np.isfinite(each).all() for each in found.values())
