import math
import random
from collections import Counter, defaultdict

import numpy as np
import pytest

from suchlike.core.workspace import Workspace
from suchlike.loaders.features.attributes import attribute_features
from suchlike.loaders.readers.records import VALUE_COLUMNS
from suchlike.store.staged import new_table


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)


def attributes(work, facts=(), values=()):
    """Each entity's weights, by label and subject."""
    tables = new_table(work, "facts"), work.empty(VALUE_COLUMNS)
    for table, rows in zip(tables, (facts, values), strict=True):
        if rows:
            table.insert(f"VALUES {', '.join(map(str, rows))}".replace("None", "NULL"))
    found = defaultdict(dict)
    for features in attribute_features(work, *tables):
        for entity, label, subject, weight in work.rows(
            f"""SELECT entity, label, subject, weight
            FROM {features.rows} JOIN {features.labels} USING (feature)"""
        ):
            found[entity][label if subject is None else (label, subject)] = weight
    return found


def test_films_share_an_actor_and_actors_share_a_film(work):
    heat, casino, de_niro, pacino = range(4)
    cast = [(heat, de_niro, "cast"), (heat, pacino, "cast"), (casino, de_niro, "cast")]
    assert attributes(work, cast) == {
        heat: {("cast", de_niro): 1},
        casino: {("cast", de_niro): 1},
        de_niro: {("cast of", heat): 1},
        pacino: {("cast of", heat): 1},
    }


def test_a_value_of_one_entity_changes_nothing_and_is_reported(work):
    colours = [(n, "colour", f"c{n % 3}", None) for n in range(9)]
    codes = [(n, "code", f"x{n}", None) for n in range(12)]
    serials = [(n, "row", str(n + 1), n + 1) for n in range(12)]
    assert attributes(work, values=colours + codes + serials) == attributes(work, values=colours)
    assert work.report.lines() == [
        'Attributes in which no two entities agree were left out: 2, such as "code".'
    ]
    assert attributes(work, values=codes) == {}


def test_numbers_are_shared_by_range_and_a_few_stay_apart(work):
    years = [1950, 1951, 1953, 1980, 1984, 1985, 2001, 2002, 2010]
    values = [(n, "year", str(year), year) for n, year in enumerate(years)]
    values += [(n, "doors", str(2 + n % 2), 2 + n % 2) for n in range(9)]
    found = attributes(work, values=values)
    assert set(found[0]) == {"year: 1950 to 1953", "doors: 2"}
    assert set(found[5]) == {"year: 1980 to 1985", "doors: 3"}


def test_all_the_numbers_of_an_entity_weigh_as_much_as_one_text(work):
    values = [(n, "by", "Mann", None) for n in range(2)]
    values += [(n, column, "7", 7) for n in range(2) for column in ("rating", "votes", "year")]
    assert attributes(work, values=values)[0]["by: Mann"] ** 2 == pytest.approx(1 / 2)


@pytest.mark.parametrize("seed", range(3))
def test_weights_are_damped_counts_times_rarity_at_unit_length(work, seed):
    draw = random.Random(seed).randrange
    values = [(draw(20), "ab"[draw(2)], f"t{draw(1 + draw(25))}", None) for _ in range(90)]
    counts = Counter((entity, f"{column}: {text}") for entity, column, text, _ in values)
    holders = Counter(label for _, label in counts)
    counts = {pair: count for pair, count in counts.items() if holders[pair[1]] > 1}
    population = len({entity for entity, _ in counts})
    crowds = Counter((entity, label[0]) for entity, label in counts)
    found = attributes(work, values=values)
    assert len(found) == population
    for entity, weights in found.items():
        expected = {
            label: (1 + math.log(count))
            * math.log((population + 1) / holders[label])
            / math.sqrt(crowds[entity, label[0]])
            for (holder, label), count in counts.items()
            if holder == entity
        }
        length = np.linalg.norm(list(expected.values()))
        assert weights == pytest.approx({label: it / length for label, it in expected.items()})
