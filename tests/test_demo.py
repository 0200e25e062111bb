"""The demo shows each way to complete a set."""


def test_the_demo_answers_from_a_taxonomy_plain_text_a_table_and_joined_tables(run, kb):
    printed = run("demo", "--no-serve", "--graph", kb.graph, check=True).stdout
    rows = [line.split("  ")[0] for line in printed.splitlines()]
    countries, fabrics, films = (set(rows[start + 2 : start + 7]) for start in (0, 7, 14))
    assert "Russia" in countries
    cloths = "brocade calico canvas chiffon corduroy denim flannel lace muslin organza poplin satin"
    assert fabrics <= {*cloths.split(), "silk", "taffeta"}
    assert len(fabrics) == 5
    assert {"Raging Bull", "The Irishman"} <= films
    assert "director: Martin Scorsese" in printed
    assert rows[23] == "Ben Lindqvist"  # who bakes as Ada does, but lives in another city
