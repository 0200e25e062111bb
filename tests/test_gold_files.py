from suchlike.core.report import Report
from suchlike.evaluation.gold import Sampling, read_queries


def test_a_change_of_case_splits_no_list_and_repeats_no_member(tmp_path):
    rows = "list,member\nTools,kiln\ntools,wheel\nTOOLS.,rib\nTools,KILN\nGlazes,celadon\n"
    (tmp_path / "gold.csv").write_text(rows)
    report = Report()
    (query,) = read_queries(tmp_path / "gold.csv", Sampling(queries=1), "utf-8", report=report)
    assert sorted(query.examples + query.expected) == ["kiln", "rib", "wheel"]
    assert report.lines()[1:] == [
        'Other spellings of a list\'s name were merged: 2, such as "tools" for "Tools".',
        'Repeated members of a list were left out: 1, such as "KILN".',
        'Lists with one member were left out: 1, such as that of "celadon".',
    ]
