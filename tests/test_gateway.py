from suchlike.cypher import gateway


def test_a_query_file_includes_others_at_its_own_indentation(tmp_path, monkeypatch):
    monkeypatch.setattr(gateway, "FOLDER", tmp_path)
    (tmp_path / "outer.cypher").write_text("CALL () {\n  // include: middle\n}\n")
    (tmp_path / "middle.cypher").write_text("WITH '\\1' AS a\n  // include: inner\n")
    (tmp_path / "inner.cypher").write_text("RETURN a // include: outer\n")
    assert (
        gateway.statement("outer")
        == "CALL () {\n  WITH '\\1' AS a\n    RETURN a // include: outer\n}\n"
    )
