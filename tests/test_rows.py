"""Look-alike rows and nodes, through the whole product."""

import numpy as np
import pytest
from graphs import names
from recordings import FOLDER

from suchlike.core.tuning import overridden
from suchlike.evidence import kernels
from suchlike.evidence.attributes import mean_weights
from suchlike.evidence.interface import RELATED, Query
from suchlike.evidence.quantities import MISSING, closeness
from suchlike.evidence.rows import smoothed
from suchlike.evidence.table import evidence_of
from suchlike.graph.lookup import find_pair
from suchlike.scoring.incidence import Incidence

HOUSES = """\
name,street,price,isbn,kind,built
Ash,Mill Lane,195000,9780140449136,flat,1990
Birch,Mill Lane,230000,9780679722762,flat,1994
Cedar,Quay,212000,9789853260414,flat,1992
Damson,Quay,900000,9780140449137,villa,1901
Elder,Hill,950000,9780679722763,villa,1905
Fir,Hill,40000,9783161484100,hut,2020
Gorse,NULL,45000,9781402894626,hut,2021
Hazel,NULL,600000,9787111128069,barn,1950
"""


@pytest.fixture(scope="module")
def houses(new_graph, tmp_path_factory):
    file = tmp_path_factory.mktemp("rows") / "houses.csv"
    file.write_text(HOUSES)
    kb = new_graph()
    kb.load_table(file, name="name")
    return kb


@pytest.fixture
def edited(houses):
    yield houses
    houses.edit.undo("all")


def test_a_number_between_the_examples_is_near_them(houses):
    first = houses.suggest(["Ash", "Birch"], reasons=5)[0]
    assert first.name == "Cedar"
    assert {it.aspect: it.wording for it in first.evidence} == {
        "price": "price: 212,000, near 195,000 to 230,000",
        "built": "built: 1992, near 1990 to 1994",
        "kind": "kind: flat",
    }
    assert sum(it.share for it in first.evidence) == pytest.approx(1)


def test_votes_shift_to_the_aspect_that_the_examples_agree_in(houses):
    def shares():
        (birch,) = houses.suggest(["Ash", "Cedar"], within=["Birch"], reasons=5)
        return {it.aspect: it.share for it in birch.evidence}

    with overridden({"attributes.focus": 0.0}):
        before = shares()
    after = shares()
    assert after["kind"] > before["kind"] and after["street"] < before["street"]


@pytest.mark.parametrize("seed", range(5))
def test_an_example_with_many_attributes_has_less_of_the_say_and_the_sum_stays(seed):
    few, many = np.random.default_rng(seed).integers([1, 10], [5, 100])
    ids, rows = np.arange(few + many), np.repeat([0, 1], [few, many])
    means = mean_weights(Incidence(2, ids, ids, rows, ids, np.ones(len(ids))))
    assert means[0] / means[-1] == pytest.approx((many / few) ** 0.25)
    assert means.sum() == pytest.approx(len(ids) / 2)


def test_each_column_is_an_aspect_but_an_identifier_is_none(houses):
    assert houses.related("Cedar").aspects == ["built", "kind", "price", "street"]
    assert names(houses.related("Cedar", by=["street"])) == ["Damson"]
    assert names(houses.related("Damson", ignore=["street"]))[0] == "Elder"
    assert "street" not in houses.related("Gorse").aspects


def test_ranges_name_a_set_and_tell_what_the_odd_one_lacks(houses):
    flats = ["Ash", "Birch", "Cedar"]
    assert names(houses.concepts(flats, by=["price"])) == ["price: 195,000 to 230,000"]
    odd = houses.odd([*flats, "Elder"])[0]
    assert odd.name == "Elder"
    assert "built: 1990 to 1994" in names(odd.evidence)


def test_the_first_reason_in_bulk_is_that_of_why(houses):
    def in_bulk(graph):
        (rows,) = evidence_of(graph, graph.sources[0])
        ids = np.array([find_pair(graph, *pair).ids for pair in pairs])
        return rows.first_reasons(Query(ids[:, 0], question=RELATED), ids[:, 0], ids[:, 1])

    pairs = [("Ash", "Birch"), ("Ash", "Hazel"), ("Damson", "Elder"), ("Cedar", "Damson")]
    expected = [houses.why(*pair).evidence[0].summary for pair in pairs]
    assert houses.database.read(houses.graph, in_bulk) == expected


def test_a_row_has_its_cells_in_order(houses):
    assert [(it.aspect, *it.values) for it in houses.entity("Fir").cells] == [
        ("street", "Hill"),
        ("price", "40000"),
        ("isbn", "9783161484100"),
        ("kind", "hut"),
        ("built", "2020"),
    ]


def test_related_why_and_all_lists_agree(houses):
    lists = {it.name: it.related for it in houses.related_all(type="houses", limit=3)}
    assert len(lists) == 8
    for name, listed in lists.items():
        related = houses.related(name, limit=3)
        assert names(listed) == names(related)
        assert [it.score for it in listed] == pytest.approx([it.score for it in related], abs=1e-6)
    why = houses.why("Ash", "Birch")
    assert why.score == pytest.approx(lists["Ash"][0].score, abs=1e-6)
    assert sum(it.score for it in why.evidence) == pytest.approx(why.score)


@pytest.mark.parametrize(
    "aspects", [{"by": ["kind", "built"]}, {"by": {"price": 3}}, {"ignore": "price"}]
)
def test_all_lists_take_aspects(houses, aspects):
    lists = houses.related_all(type="houses", limit=3, **aspects)
    assert lists != houses.related_all(type="houses", limit=3)
    for own in lists:
        related = houses.related(own.name, limit=3, **aspects)
        assert names(own.related) == names(related)
        assert [it.score for it in own.related] == pytest.approx(
            [it.score for it in related], abs=1e-6
        )


def test_edits_hold_in_numbers_attributes_and_cells(edited):
    edited.edit.hide("Cedar")
    assert "Cedar" not in names(edited.suggest(["Ash", "Birch"], by=["price"]))
    edited.edit.remove("Ash", "Mill Lane")
    assert names(edited.related("Birch", by=["street"])) == []
    assert "street" not in [it.aspect for it in edited.entity("Ash").cells]
    edited.edit.merge("Elder", "Fir")
    assert names(edited.related("Damson", by=["price"]))[0] == "Fir"


def test_an_export_and_a_reindex_keep_numbers_and_cells(houses, kb, tmp_path):
    def answers(graph):
        suggested = graph.suggest(["Ash", "Birch"])
        reasons = [(it.name, it.score, [r.wording for r in it.evidence]) for it in suggested]
        return reasons, graph.entity("Fir").cells

    kb.load_rdf(*(it for it in houses.export(tmp_path) if it.suffix == ".nt"))
    assert answers(kb) == answers(houses)
    kb.reindex()
    assert answers(kb) == answers(houses)


def test_rows_that_share_only_a_placeholder_are_unrelated(kb):
    regions = {"Acme": "NULL", "Borealis": "NULL", "Cobalt": "WA", "Delta": "WA"}
    kb.load_table(
        [{"name": n, "region": r, "city": n[::-1]} for n, r in regions.items()], name="name"
    )
    assert kb.why("Acme", "Borealis").verdict == "unrelated"
    assert names(kb.suggest(["Acme", "Cobalt"])) == ["Delta"]


def test_attributes_of_format_2_still_answer_and_have_aspects(kb):
    kb.load_rdf(FOLDER / "export-2" / "1-films.rdf.nt.gz")
    found = kb.suggest(["Richard III"], by=["director"])
    assert [it.id for it in found] == ["19"]
    assert found[0].evidence[0].wording == "director: Laurence Olivier"
    assert found.aspects == ["director", "genre"]


@pytest.mark.parametrize("seed", range(5))
def test_closeness_peaks_at_one_example_and_falls_with_distance(seed):
    random = np.random.default_rng(seed)
    shares = random.dirichlet(np.ones(256))[None]
    example = random.integers(1, 256)
    (terms,) = closeness(np.array([[example]]), shares)
    by_distance = terms[1:][np.abs(np.arange(1, 256) - example).argsort()]
    assert by_distance[0] > 0 == by_distance[-1] == terms[MISSING]
    assert (np.diff(by_distance) <= 0).all()


def test_a_column_in_which_the_examples_agree_counts_most():
    examples = np.array([[100, 101, 102], [30, 101, 220], [MISSING] * 3])
    agreed, scattered, missing = closeness(examples, np.full((3, 256), 1 / 256))
    assert agreed[101] > 5 * scattered.max()
    assert not missing.any()


def test_smoothing_favours_a_candidate_among_good_neighbours():
    in_good_cluster = np.arange(60) < 30
    scores = np.where(in_good_cluster, 0.9, 0.3)
    scores[[0, 59]] = 0.6, 0.65
    result = smoothed(scores, (in_good_cluster[:, None] == in_good_cluster) * 1.0, 0.5)
    assert result[0] > result[59]


def test_compiled_lookups_in_two_threads_equal_plain_ones(monkeypatch):
    random = np.random.default_rng(0)
    tables = random.random((6, 256), np.float32)
    codes = random.integers(256, size=(6, 51), dtype=np.uint8)
    plain = kernels.summed_lookups(tables, codes)
    assert plain == pytest.approx(np.take_along_axis(tables, codes, axis=1).sum(axis=0))
    monkeypatch.setattr(kernels, "COMPILED_CELLS", 1)
    assert np.array_equal(kernels.summed_lookups(tables, codes), plain)
