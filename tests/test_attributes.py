"""From records to features: weights, paths and the dependence of columns."""

from collections import defaultdict

import numpy as np
import pytest

from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.index.kinds import ATTRIBUTE, QUANTITY
from suchlike.loaders.features.records import with_features
from suchlike.loaders.readers.records import AMOUNT_COLUMNS, VALUE_COLUMNS, Records
from suchlike.store.staged import StagedSource, add_entities, new_table


class Featured:
    """The features of facts (subject, predicate, object[, quantity]) and values, by name."""

    def __init__(self, folder, facts=(), values=()):
        work = Workspace(folder)
        names = sorted({it[0] for it in [*facts, *values]} | {it[2] for it in facts})
        ids = {name: at for at, name in enumerate(names)}
        source = StagedSource(new_table(work, "entities"), facts=new_table(work, "facts"))
        add_entities(source.entities, names, [None] * len(names))
        records = Records(source, work.empty(VALUE_COLUMNS), amounts=work.empty(AMOUNT_COLUMNS))
        records.amounts.append(
            entity=np.array([ids[it[0]] for it in facts]),
            predicate=[it[1] for it in facts],
            other=np.array([ids[it[2]] for it in facts]),
            quantity=np.array([it[3] if len(it) > 3 else 1.0 for it in facts]),
        )
        source.facts.insert(f"SELECT entity, other, predicate FROM {records.amounts}")
        records.values.append(
            entity=np.array([ids[it[0]] for it in values]),
            predicate=[it[1] for it in values],
            text=[str(it[2]) for it in values],
            number=np.array([np.nan if isinstance(it[2], str) else it[2] for it in values], float),
        )
        self.weights, self.factors = defaultdict(dict), {}
        for features in with_features(records, SILENT).features:
            for entity, label, subject, weight in work.rows(
                f"""SELECT entity, label, subject, weight
                FROM {features.rows} JOIN {features.labels} USING (feature)"""
            ):
                if features.kind is ATTRIBUTE:
                    label = label if subject is None else f"{label}: {names[subject]}"
                    self.weights[names[entity]][label] = weight
                elif features.kind is QUANTITY:
                    factor, title = label.split("\t")
                    self.factors[title] = float(factor)
        self.notes = "\n".join(work.report.lines())


def orders(*baskets):
    """The facts of an order for each basket, which is a buyer and then her items."""
    facts = []
    for at, (buyer, *items) in enumerate(map(str.split, baskets)):
        facts += [(buyer, "placed", f"o{at}"), *((f"o{at}", "item", it) for it in items)]
    return facts


SHOP = orders("Ann tea jam", "Bob tea jam", "Cat nail glue", "Dan nail glue", "Ann tea")


def test_a_fact_is_an_attribute_of_both_its_ends_if_it_is_shared(tmp_path):
    cast = [(film, "cast", actor) for film in ("Heat", "Casino") for actor in ("Bob", "Al")]
    found = Featured(tmp_path, [*cast, ("Heat", "cast", "Val")]).weights
    assert set(found["Heat"]) == {"cast: Bob", "cast: Al"}
    assert set(found["Val"]) == {"cast of: Heat"}


def test_a_weight_has_the_entropy_of_its_column_and_the_length_of_its_list(tmp_path):
    values = [(f"r{n}", "tag", "common") for n in range(4)] + [
        (f"r{n}", "tag", "rare") for n in (0, 1)
    ]
    found = Featured(tmp_path, values=values).weights
    entropy = (4 * np.log(5 / 4) + 2 * np.log(5 / 2)) / 6
    assert found["r3"]["tag: common"] ** 2 == pytest.approx((1 + entropy) ** 1.5)
    assert found["r0"]["tag: common"] ** 2 == pytest.approx((1 + entropy) ** 1.5 * 9 / 10)


def test_placeholders_and_unshared_values_are_no_attributes_from_any_reader(tmp_path):
    regions = [(f"r{n}", "region", it) for n, it in enumerate(["NULL", "NULL", "WA", "WA"])]
    found = Featured(tmp_path, values=regions + [(f"r{n}", "row", n + 1) for n in range(4)])
    assert {name: list(own) for name, own in found.weights.items()} == {
        "r2": ["region: WA"],
        "r3": ["region: WA"],
    }
    assert found.factors == {}
    assert 'no value were left out: 2, such as "NULL" under "region"' in found.notes
    assert 'no two have the same value: "row"' in found.notes


def test_a_buyer_has_the_items_of_her_orders_and_an_item_has_its_buyers(tmp_path):
    found = Featured(tmp_path, SHOP)
    ann = found.weights["Ann"]
    assert set(ann) == {"item via placed: tea", "item via placed: jam"}
    assert ann["item via placed: tea"] / ann["item via placed: jam"] == pytest.approx(1 + np.log(2))
    assert "placed by via item of: Bob" in found.weights["tea"]
    assert '"item via placed"' in found.notes


def test_a_path_goes_on_through_the_lines_of_an_order(tmp_path):
    facts = [it for it in SHOP if it[1] == "placed"]
    for order, _, item in (it for it in SHOP if it[1] == "item"):
        facts += [(order, "line", order + item), (order + item, "item", item)]
    assert "item via placed and line: tea" in Featured(tmp_path, facts).weights["Bob"]


def test_the_direction_of_a_fact_changes_no_weight(tmp_path):
    turned = [(b, "buyer", a) if kind == "placed" else (a, kind, b) for a, kind, b in SHOP]
    one, other = (Featured(tmp_path, it).weights for it in (SHOP, turned))
    for name in "Ann", "Bob", "tea":
        assert sorted(one[name].values()) == pytest.approx(sorted(other[name].values()))


def test_a_larger_quantity_weighs_more(tmp_path):
    facts = [(*it, 9.0 if it == ("o1", "item", "jam") else 1.0) for it in SHOP]
    bob = Featured(tmp_path, facts).weights["Bob"]
    assert bob["item via placed: jam"] > bob["item via placed: tea"]


def test_a_value_on_every_order_counts_once_and_not_beside_the_buyers_own(tmp_path):
    shipped = [(f"o{n}", "to", "Oslo") for n in range(5)]
    found = Featured(tmp_path, SHOP, [*shipped, ("Cat", "city", "Oslo")]).weights
    assert found["Ann"]["to via placed: Oslo"] == pytest.approx(found["Bob"]["to via placed: Oslo"])
    assert "to via placed: Oslo" not in found["Cat"]


def test_no_path_goes_through_a_hub_or_starts_at_a_category(tmp_path):
    facts = orders(*(f"b{n} item{n % 50}" for n in range(200)))
    facts += [(f"b{n}", "placed", "hub") for n in range(20)]
    facts += [("hub", "item", f"rare{n}") for n in range(20)]
    facts += [(f"o{n}", "status", "ab"[n % 2]) for n in range(200)]
    found = Featured(tmp_path, facts).weights
    assert set(found["b0"]) == {"placed: hub", "item via placed: item0", "status via placed: a"}
    assert not any(it.startswith("item via") for it in found["a"])


def test_a_column_that_goes_with_no_other_weighs_less(tmp_path):
    size, error, noise = np.random.default_rng(0).random((3, 300))
    columns = {"length": size, "mass": size + error / 5, "noise": noise}
    values = [(f"r{n}", title, it) for title, own in columns.items() for n, it in enumerate(own)]
    factors = Featured(tmp_path, values=values).factors
    assert factors["length"] == factors["mass"] == 1
    assert factors["noise"] < 0.4
