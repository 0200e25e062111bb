"""Ranking on the samples does not get clearly worse. docs/quality.md has the real measurements.

Each floor is about 0.07 under what the ranker reaches, so tuning passes and a broken step fails.
"""

import csv
import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import suchlike
from suchlike.evaluation.metrics import average_precision

SAMPLE = Path(suchlike.__file__).parent / "sample"
ANSWERS = 20
CLOTHS = (
    "linen poplin muslin tweed corduroy flannel velvet satin taffeta brocade denim calico silk "
    "chiffon organza lace canvas"
)
PARTS_OF_GARMENTS = "collar cuff lapel sleeve hem waistband bodice pocket"


def rows(file):
    with (SAMPLE / file).open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def sets_of(pairs, smallest, largest):
    members = defaultdict(list)
    for label, member in pairs:
        members[label].append(member)
    return [names for names in members.values() if smallest <= len(names) <= largest]


def mean_average_precision(ask, sets, examples):
    """Ask with up to four runs of neighbouring members from each set, and expect the rest."""
    precisions = []
    for members in sets:
        for start in range(0, len(members) - examples + 1, examples)[:4]:
            given = members[start : start + examples]
            ranked = [result.name for result in ask(given, limit=ANSWERS)]
            precisions.append(average_precision(ranked, set(members) - set(given), ANSWERS))
    return fmean(precisions)


def test_two_members_of_a_narrow_concept_find_the_others(demo):
    sets = sets_of(((row["concept"], row["entity"]) for row in rows("taxonomy.csv")), 4, 6)
    assert mean_average_precision(demo.suggest, sets, examples=2) > 0.9


def test_a_directors_films_are_found_without_the_column_of_directors(kb):
    kb.load_table(SAMPLE / "films.csv", "title", split=["cast", "genres"], ignore="director")
    sets = sets_of(((row["director"], row["title"]) for row in rows("films.csv")), 3, 20)
    assert mean_average_precision(kb.suggest, sets, examples=2) > 0.39
    assert mean_average_precision(kb.related, sets, examples=1) > 0.5


def test_pages_of_one_category_are_related_without_their_categories(kb, tmp_path):
    pages = list(map(json.loads, (SAMPLE / "pages.jsonl").read_text("utf-8").splitlines()))
    sets = sets_of([(page.pop("categories")[0], page["title"]) for page in pages], 5, 20)
    file = tmp_path / "pages.jsonl"
    file.write_text("\n".join(map(json.dumps, pages)), "utf-8")
    kb.load_corpus(file, terms=False)
    assert mean_average_precision(kb.related, sets, examples=1) > 0.4


def test_terms_of_one_kind_are_found_in_plain_text(kb):
    kb.load_corpus(SAMPLE / "daybook.txt")
    sets = [CLOTHS.split(), PARTS_OF_GARMENTS.split()]
    assert mean_average_precision(kb.suggest, sets, examples=2) > 0.75
