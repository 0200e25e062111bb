"""An entity is known by its key: in look-ups, in answers, and through reloads."""

import random

import pytest
from graphs import names, write_pages
from recordings import FILMS, load_films

import suchlike

RDFS_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
MORE_FILMS = [
    *FILMS,
    (25, "23", "Orson Welles", "history"),  # its title is the id of Othello
    (26, "Unforgiven", "Clint Eastwood", "drama"),
]


@pytest.fixture(scope="module")
def films(new_graph, tmp_path_factory):
    """Tests only read it."""
    kb = new_graph()
    load_films(kb, tmp_path_factory.mktemp("films"), MORE_FILMS)
    return kb


def load_rows(kb, rows, source="films"):
    table = [{"id": id, "title": title, "genre": "drama"} for id, title in rows]
    kb.load_table(table, name="title", id="id", source=source)


def load_notes(kb, folder, titles):
    """`titles` are by path."""
    for old in folder.rglob("*.md"):
        old.unlink()
    for path, title in titles.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(f"# {title}\n\nA note on gardens.")
    kb.load_corpus(folder, source="notes")


def is_hidden(kb, name):
    try:
        kb.entity(name)
    except suchlike.UnknownNameError as error:
        return "is hidden" in error.message
    return False


@pytest.mark.parametrize("typed", ["18", "films:18", "Hamlet (18)", " 18 "])
def test_an_id_works_wherever_a_name_does(films, typed):
    assert films.entity(typed).ref == films.search(typed)[0].ref == "films:18"
    assert films.suggest(typed).understood[typed].id == "18"
    assert [it.id for it in films.suggest("Belfast", within=[typed])] == ["18"]
    assert [it.id for it in films.related("Belfast", within=[typed])] == ["18"]
    assert films.why(typed, "Belfast").namesakes == {}


def test_every_answer_says_which_of_several_bearers_it_took(films):
    for answer in (
        films.suggest("Hamlet"),
        films.concepts("Hamlet"),
        films.odd(["Hamlet", "Belfast", "Macbeth"]),
        films.related("Hamlet"),
        films.why("Hamlet", "Belfast"),
        films.entity("Hamlet"),
        films.gazetteer("Hamlet", accepted=True),
    ):
        assert [(it.ref, it.hint) for it in answer.namesakes["Hamlet"]] == [
            ("films:17", "director Laurence Olivier"),
            ("films:18", "director Kenneth Branagh"),
        ]
        assert answer.understood["Hamlet"].ref == "films:17"
        assert "films:18" in " ".join(answer.remarks())


def test_completions_list_each_namesake_with_a_telling_cell(films):
    assert {it.hint for it in films.search("haml")} == {
        "director Laurence Olivier",
        "director Kenneth Branagh",
    }
    assert films.search("belf")[0].hint is None


def test_an_id_that_is_also_a_name_is_read_as_the_rest_of_its_list_is(films):
    assert films.suggest(["23", "Macbeth"]).names == ["23", "Macbeth"]
    assert films.suggest(["23", "24"]).names == ["Othello", "Macbeth"]
    assert [it.ref for it in films.entity("23").namesakes["23"]] == ["films:25", "films:23"]


def test_ids_come_back_in_csv_and_a_ref_is_written_as_its_name(films):
    header, first, *_ = films.gazetteer(["films:18"], format="csv").content.splitlines()
    assert (header.split(",")[-1], first) == ("id", "Hamlet,example,,,,,18")


def test_candidates_of_which_none_is_known_are_an_error(films):
    for ask in films.suggest, films.related:
        with pytest.raises(suchlike.UnknownNameError, match="None of the candidates"):
            ask("Belfast", within=["901", "902"])


def test_an_edit_refuses_a_guess_and_a_dry_run_changes_nothing(films):
    for name in "Hamlet", "23":
        with pytest.raises(suchlike.InvalidRequestError, match=r"2 bearers.*films:"):
            films.edit.hide(name)
    with pytest.raises(suchlike.UnknownNameError):
        films.edit.add("films:99", "drama")
    with pytest.raises(suchlike.InvalidRequestError, match="control character"):
        films.edit.add("bell\x07", "drama")
    assert films.edit.hide("17", dry_run=True).refs == ["films:17"]
    assert list(films.edit.list()) == []


def test_an_edit_of_one_symbol_never_takes_another(kb):
    kb.load_isa([("Co", "metal"), ("iron", "metal")], source="metals")
    with pytest.raises(suchlike.UnknownNameError, match="Did you mean Co"):
        kb.edit.hide("CO")


def test_one_fact_of_two_can_be_removed_and_why_shows_both(kb, tmp_path):
    cast = [
        ("Unforgiven", "Eastwood"),
        ("Gran Torino", "Eastwood"),
        ("Heat", "Mann"),
        ("M", "Lang"),
    ]
    rows = [{"title": title, "director": who, "cast": who} for title, who in cast]
    kb.load_table(rows, name="title", source="films")

    def joins():
        paths = kb.why("Unforgiven", "Eastwood").paths
        reasons = kb.suggest("Gran Torino")[0].evidence
        direct = sorted(path.steps[0].label for path in paths if len(path.steps) == 1)
        return direct, sorted(it.predicate for it in reasons)

    assert joins() == (["cast", "director"],) * 2
    removal = kb.edit.remove("Eastwood", "Unforgiven", predicate="cast of")
    assert joins() == (["director"],) * 2
    kb.load_table(rows[::-1], name="title", source="films")
    assert joins() == (["director"],) * 2
    assert kb.check().agrees
    with pytest.raises(suchlike.InvalidRequestError, match="Those that do are: director"):
        kb.edit.remove("Eastwood", "Unforgiven", predicate="writer")
    kb.edit.undo(removal.id)
    assert joins() == (["cast", "director"],) * 2


def test_ids_join_no_sources_and_a_shared_name_joins_only_rows_whose_ids_agree(kb):
    load_rows(kb, [(17, "Hamlet"), (18, "Hamlet"), (19, "Heat")])
    load_rows(kb, [(17, "Emma"), (4, "Hamlet"), (5, "Heat")], source="books")
    load_rows(kb, [(18, "Hamlet"), (6, "Alien")], source="seen")
    assert (kb.entity("books:17").name, kb.entity("films:17").name) == ("Emma", "Hamlet")
    assert [it.ref for it in kb.entity("Hamlet").namesakes["Hamlet"]].count("books:4") == 1
    assert len(kb.entity("Hamlet").namesakes["Hamlet"]) == 3
    assert kb.entity("seen:18").ref == "films:18"
    assert kb.entity("films:19").ref == kb.entity("books:5").ref


def test_edits_follow_their_rows_into_a_renamed_source_but_not_into_other_data(kb):
    load_rows(kb, [(17, "Hamlet"), (18, "Hamlet")])
    kb.edit.hide("18")
    kb.drop("films")
    load_rows(kb, [(18, "Emma"), (4, "Hamlet")], source="books")
    assert kb.edit.list()[0].idle
    kb.drop("books")
    load_rows(kb, [(18, "Hamlet"), (17, "Hamlet")], source="movies")
    assert [is_hidden(kb, id) for id in ("17", "18")] == [False, True]


def test_a_key_that_comes_back_as_a_decimal_is_the_same_key(kb):
    load_rows(kb, [("1", "Hamlet"), ("2", "Hamlet"), ("3", "Heat")])
    kb.edit.hide("1")
    kb.save_list("Mine", accept=["2", "Heat"])
    load_rows(kb, [("2.0", "Hamlet"), ("1.0", "Hamlet")])
    assert [is_hidden(kb, id) for id in ("1", "1.0", "2")] == [True, True, False]
    (saved,) = kb.lists()
    assert (saved.understood["2"].ref, saved.gone) == ("films:2", {"films:3": "Heat"})
    assert "not in the graph" in saved.text()


def test_an_edit_follows_a_page_that_is_retitled_or_moved(kb, tmp_path):
    load_notes(kb, tmp_path, {"a.md": "Oak", "b.md": "Elm", "c.md": "Ash"})
    assert kb.entity("./b.md").name == "Elm"
    kb.edit.hide("a.md")
    load_notes(kb, tmp_path, {"a.md": "Elm", "b.md": "Oak", "c.md": "Ash"})
    assert [is_hidden(kb, path) for path in ("a.md", "b.md")] == [True, False]
    load_notes(kb, tmp_path, {"trees/e.md": "Elm", "b.md": "Oak", "c.md": "Ash"})
    load_notes(kb, tmp_path, {"trees/e.md": "Wych elm", "b.md": "Oak", "c.md": "Ash"})
    assert is_hidden(kb, "trees/e.md")
    load_notes(kb, tmp_path, {"b.md": "Wych elm", "c.md": "Ash"})
    assert not is_hidden(kb, "b.md")


def test_a_path_that_pages_share_identifies_none_of_them(kb, tmp_path):
    alone = write_pages(tmp_path / "oak.jsonl", [{"title": "Oak", "text": "A tree."}])
    kb.load_corpus(write_pages(tmp_path / "many.jsonl"), alone, source="notes")
    assert [kb.entity(name).ref for name in ("Krill", "Oak")] == ["Krill", "notes:oak.jsonl"]
    with pytest.raises(suchlike.UnknownNameError):
        kb.entity("many.jsonl")


def test_an_edit_stays_with_its_iri(kb, tmp_path):
    def load(labels):
        lines = (
            f'<http://example.org/{iri}> a <http://example.org/god> ; <{RDFS_LABEL}> "{label}" .'
            for iri, label in labels.items()
        )
        (tmp_path / "gods.ttl").write_text("\n".join(lines))
        kb.load_rdf(tmp_path / "gods.ttl")
        return [it.ref.rpartition("/")[2] for it in kb.entity("god").members]

    load({"j1": "Juno", "j2": "Juno", "v": "Vesta"})
    kb.edit.hide("http://example.org/j1")
    assert load({"j3": "Juno", "j2": "Juno", "v": "Vesta"}) == ["j2", "j3", "v"]
    assert load({"j1": "Hera", "j2": "Juno", "v": "Vesta"}) == ["j2", "v"]


def test_an_edit_stays_with_its_node_when_namesakes_change_or_it_is_renamed(kb, cypher):
    label = f"Play{kb.graph.replace('-', '')}"
    cypher(f"UNWIND [1948, 1996] AS year CREATE (:{label} {{name: 'Hamlet', year: year}})")
    try:
        ((hidden,),) = cypher(f"MATCH (n:{label} {{year: 1996}}) RETURN elementId(n)")
        kb.load_neo4j(label=label, source="plays")
        kb.edit.hide(hidden)
        cypher(f"MATCH (n:{label} {{year: 1996}}) CREATE (n)-[:AFTER]->(:{label} {{name: 'Lear'}})")
        kb.load_neo4j(label=label, source="plays")
        assert is_hidden(kb, hidden)
        cypher(f"MATCH (n:{label} {{year: 1996}}) SET n.name = 'Hamlet II'")
        kb.load_neo4j(label=label, source="plays")
        assert is_hidden(kb, "Hamlet II")
        assert names(kb.search("haml")) == ["Hamlet"]
    finally:
        cypher(f"MATCH (n:{label}) DETACH DELETE n")


@pytest.mark.parametrize("overlaid", [False, True])
def test_every_edit_and_list_stays_with_its_key_through_random_reloads(kb, monkeypatch, overlaid):
    chance, titles = random.Random(int(overlaid)), ["Hamlet", "Heat", "Emma", "Alien"]
    if overlaid:
        monkeypatch.setattr("suchlike.index.compaction.SMALL_BASE", 0)
        kb.load_isa([(f"filler {number}", "filler") for number in range(400)], source="filler")
    rows = {id: chance.choice(titles) for id in range(1, 13)}
    load_rows(kb, rows.items())
    hidden, favourite, part, whole, accepted, rejected, steady = chance.sample(list(rows), 7)
    kb.edit.hide(str(hidden))
    kb.edit.add(str(favourite), "favourite")
    kb.edit.merge(str(part), str(whole))
    kb.save_list("Mine", accept=[f"films:{accepted}"], reject=[f"films:{rejected}"])

    for _ in range(7):
        kept = [id for id in range(1, 17) if id == steady or chance.random() < 0.75]
        chance.shuffle(kept)
        rows = {id: rows[id] if id in rows and chance.random() < 0.6 else None for id in kept}
        rows = {id: title or chance.choice(titles) for id, title in rows.items()}
        load_rows(kb, rows.items())

        expected = {f"films:{id}": (f"films:{id}", rows[id]) for id in rows if id != hidden}
        if part in rows and whole in rows:
            expected[f"films:{part}"] = expected[f"films:{whole}"]
        found = kb.gazetteer([f"films:{id}" for id in range(1, 17)], accepted=True).understood
        assert {ref: (it.ref, it.name) for ref, it in found.items()} == expected
        members = [it.ref for it in kb.entity("favourite").members]
        assert members == [f"films:{favourite}"] * (favourite in rows)
        (saved,) = kb.lists()
        assert (saved.accepted, saved.rejected) == ([f"films:{accepted}"], [f"films:{rejected}"])
        assert {it.id for it in saved.understood.values()} == {
            str(id) for id in (accepted, rejected) if id in rows
        }
    assert kb.check().agrees
