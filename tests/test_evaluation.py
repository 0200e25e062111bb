import json

import pytest

import suchlike
from suchlike.evaluation.gold import RatedPair, Sampling, read_pairs, read_queries

RANKED = [("a", "letter", 9), ("b", "letter", 8), ("x", "letter", 7), ("c", "letter", 6)]


def test_lists_are_measured_as_by_hand(kb, run, tmp_path):
    kb.load_isa(RANKED)
    queries = [{"examples": ["a"], "expected": ["B", "c"]}, {"examples": ["?"], "expected": ["b"]}]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, queries)))
    asked = ["eval", "lists", tmp_path / "gold.jsonl", "--model", "lca", "--model", "prm+pp+no"]
    answer = json.loads(run(*asked, "--k", 2, "--graph", kb.graph, "--json", check=True).stdout)
    lca, published = answer["results"]
    # The answer is b, x, c to the first query, and nothing to the second.
    assert lca["map"] == pytest.approx((1 + 2 / 3) / 2 / 2)
    assert (lca["recall"], lca["precision_at_k"], lca["p_value"]) == (0.5, 0.25, None)
    assert published["p_value"] == 1
    assert answer["unknown"] == ["?"]
    assert answer["shift"]["queries"] == 1


def test_queries_are_drawn_from_lists_by_seed(tmp_path):
    table, lines = tmp_path / "lists.csv", tmp_path / "lists.jsonl"
    table.write_text("List;Member\n" + "".join(f"letters;{letter}\n" for letter in "abcdefgh"))
    lines.write_text(json.dumps({"list": "letters", "members": list("abcdefgh")}))
    queries = read_queries(table, Sampling(share=0.7), "utf-8")
    assert queries == read_queries(lines, Sampling(share=0.7), "utf-8")
    assert queries != read_queries(lines, Sampling(share=0.7, seed=1), "utf-8")
    for examples, expected in queries:
        assert (len(examples), sorted(examples + expected)) == (6, list("abcdefgh"))


@pytest.mark.parametrize("line", ["[1]", "{", '{"examples": "a"}', '{"examples": ["a"]}', "{}"])
def test_a_bad_gold_line_is_named(tmp_path, line):
    (tmp_path / "gold.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(suchlike.BadFileError, match="line 2"):
        read_queries(tmp_path / "gold.jsonl", Sampling(), "utf-8")


def test_kore_is_read_as_ranked_groups(tmp_path):
    (tmp_path / "kore.txt").write_text(
        "Tea\r\n\tMilk\r\n\tWashington, D.C.\r\n\r\nInk\r\n\tPen\r\n"
    )
    assert read_pairs(tmp_path / "kore.txt", None, "utf-8") == [
        [RatedPair("Tea", "Milk", 0), RatedPair("Tea", "Washington, D.C.", -1)],
        [RatedPair("Ink", "Pen", 0)],
    ]


def test_pairs_are_measured_over_those_covered(kb, run, tmp_path):
    kb.load_related([("tea", "milk", 0.1), ("tea", "lemon", 0.3), ("tea", "cup", 0.2)])
    rows = "a\tb\tscore\ntea\tmilk\t1\ntea\tlemon\t2\ncup\ttea\t3\ntea\tmoon\t0\n"
    (tmp_path / "pairs.tsv").write_text(rows)
    printed = run("eval", "pairs", tmp_path / "pairs.tsv", "--graph", kb.graph, "--json").stdout
    assert json.loads(printed)["results"] == [
        {"name": "default", "spearman": pytest.approx(0.5), "covered": 3, "coverage": 0.75}
    ]
