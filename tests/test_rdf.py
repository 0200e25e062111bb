import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdf_files import PREFIXES, RDF, rows, stage

from suchlike.core.errors import BadFileError, LimitError
from suchlike.loaders.readers.rdf.files import read_statements

TRIPLE = f"<http://example.org/Pelé> <{RDF}type> <http://example.org/Player> .\n"
XML = f"""<rdf:RDF xmlns:rdf="{RDF}" xmlns="http://example.org/">
<Player rdf:about="http://example.org/Pelé"/>
</rdf:RDF>"""


FORMS = {
    "a.nt": TRIPLE * 2,
    "bom.nt": "\ufeff" + TRIPLE.replace("\n", "\r\n"),
    "a.nt.gz": gzip.compress(TRIPLE.encode()),
    "a.nq": TRIPLE.replace(" .", " <http://example.org/graph> ."),
    "a.trig": PREFIXES + ":graph { :Pelé a :Player }",
    "turtle.owl": PREFIXES + ":Pelé a :Player .",
    "base.owl": "BASE <http://example.org/>\n<Pelé> a <Player> .",
    "blank.owl": "[] a <urn:a:b> .\n" + TRIPLE,
    "a.rdf": XML,
    "wide.rdf": XML.encode("utf-16"),
    "latin.rdf": f'<?xml version="1.0" encoding="ISO-8859-1"?>{XML}'.encode("latin-1"),
    "entities.owl": "<!DOCTYPE rdf:RDF [<!ENTITY e 'http://example.org/'>]>"
    + XML.replace("http://example.org/", "&e;"),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_syntax_gives_the_same_tables(tmp_path, name):
    source = stage(tmp_path, FORMS[name], name)
    assert rows(source, "types") == rows(source, "isa") == [("Pelé", "Player")]
    assert [url for _, url in rows(source, "entities")] == [
        "http://example.org/Pelé",
        "http://example.org/Player",
    ]


def test_names_come_from_the_best_label_or_the_iri(tmp_path):
    turtle = f"""
    :a rdfs:label "Mars"@en-GB, "Marte"@it ; skos:altLabel "Red Planet", "MARS" .
    :b skos:prefLabel "Mars"@en ; rdfs:label "Ares" .
    :c rdfs:label "Erde"@de ; skos:altLabel "Welt"@de .
    <http://example.org/S%C3%A3o_Paulo> a :BigCity ; rdfs:label "{"x" * 1001}" .
    :BigCity rdfs:label "large city"@en .
    :Port a owl:Class ; rdfs:label "Hafen"@de .
    """
    source = stage(tmp_path, PREFIXES + turtle)
    names = [name for name, _ in rows(source, "entities")]
    assert names == ["Erde", "Mars", "Mars", "Port", "São Paulo", "large city"]
    assert rows(source, "aliases") == [
        ("Erde", "Welt"),
        ("Mars", "Ares"),
        ("Mars", "Red Planet"),
        ("large city", "BigCity"),
    ]


def test_an_instance_is_counted_in_two_levels_above_its_class(tmp_path):
    turtle = """:x a :A, owl:Thing . :A rdfs:subClassOf :B, :A . :B rdfs:subClassOf :C, :A .
    :C rdfs:subClassOf :D . :D rdfs:subClassOf owl:Thing ."""
    source = stage(tmp_path, PREFIXES + turtle)
    hierarchy = [("A", "B"), ("B", "A"), ("B", "C"), ("C", "D")]
    assert rows(source, "types") == [("x", "A")]
    assert rows(source, "subtypes") == hierarchy
    assert rows(source, "isa") == [*hierarchy, ("x", "A"), ("x", "B"), ("x", "C")]


def test_skos_categories_and_wikidata_give_types_and_facts(tmp_path):
    turtle = """:pear a skos:Concept ; skos:broader :fruit ; skos:related :cider ;
        skos:inScheme :s .
    :fruit skos:narrower :plum, :pear . :s a skos:ConceptScheme ; rdfs:label "Foods" .
    :book dct:subject :fruit, <http://dbpedia.org/resource/Category:Novels> .
    wd:Q1 wdt:P31 wd:Q5 ; wdt:P19 wd:Q2 . wd:Q5 wdt:P279 wd:Q6 .
    wd:P19 a <http://wikiba.se/ontology#Property> ; rdfs:label "born in"@en ."""
    source = stage(tmp_path, PREFIXES + turtle)
    fruits = [("pear", "fruit"), ("plum", "fruit")]
    assert rows(source, "types") == [("Q1", "Q5"), ("book", "Novels"), *fruits]
    assert rows(source, "subtypes") == [("Q5", "Q6"), *fruits]
    assert rows(source, "facts") == [
        ("Q1", "Q2", "born in"),
        ("book", "fruit", "subject"),
        ("pear", "cider", "related"),
    ]


def test_bookkeeping_becomes_no_entity_type_or_fact(tmp_path):
    turtle = """: a owl:Ontology ; rdfs:label "Things" ; dct:creator :maker .
    :knows a owl:ObjectProperty ; rdfs:label "is a friend of" ; rdfs:domain :Unused .
    :age rdfs:range rdfs:Literal ; rdfs:label "age" .
    :Cat a owl:Class ; owl:equivalentClass :Chat ; rdfs:subClassOf [ a owl:Restriction ] ;
        <http://www.w3.org/ns/prov#wasDerivedFrom> :page .
    :tom a :Cat, owl:NamedIndividual ; :knows :jerry, [ a :Dog ] ; :age 3 ; owl:sameAs :thomas ."""
    source = stage(tmp_path, PREFIXES + turtle)
    assert [name for name, _ in rows(source, "entities")] == ["Cat", "jerry", "tom"]
    assert rows(source, "types") == [("tom", "Cat")]
    assert rows(source, "facts") == [("tom", "jerry", "is a friend of")]


def test_labels_of_skos_xl_dublin_core_and_schema_org_are_names(tmp_path):
    turtle = """@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
    :c1 skos:broader :c2 ; xl:prefLabel :l1 ; xl:altLabel :l2 .
    :l1 a xl:Label ; xl:literalForm "maize"@en . :l2 xl:literalForm "corn"@en .
    :c2 <http://purl.org/dc/elements/1.1/title> "grain" ;
        <http://schema.org/alternateName> "cereal" ."""
    source = stage(tmp_path, PREFIXES + turtle)
    assert [name for name, _ in rows(source, "entities")] == ["grain", "maize"]
    assert rows(source, "aliases") == [("grain", "cereal"), ("maize", "corn")]
    assert rows(source, "facts") == []


def test_records_of_a_dump_and_named_blank_nodes_are_no_entities(tmp_path):
    turtle = """@prefix schema: <http://schema.org/> .
    <https://www.wikidata.org/wiki/Special:EntityData/Q1> a schema:Dataset ; schema:about wd:Q1 .
    wd:Q1 wdt:P31 wd:Q5 ; a <http://www.wikidata.org/prop/novalue/P40> ;
        wdt:P19 <http://www.wikidata.org/.well-known/genid/0a1b> ."""
    source = stage(tmp_path, PREFIXES + turtle)
    assert [name for name, _ in rows(source, "entities")] == ["Q1", "Q5"]


def test_dbpedias_in_other_languages_have_titles_and_categories_too(tmp_path):
    turtle = """<http://de.dbpedia.org/resource/AC/DC> dct:subject
    <http://de.dbpedia.org/resource/Kategorie:Band>,
    <http://fr.dbpedia.org/resource/Cat%C3%A9gorie:Groupe> ."""
    source = stage(tmp_path, PREFIXES + turtle)
    assert rows(source, "types") == [("AC/DC", "Band"), ("AC/DC", "Groupe")]


BOMB = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
BAD_FILES = {
    "a.nt": (TRIPLE + "<http://a> <http://b> .\n", r"a\.nt, line 2: this is not N-Triples"),
    "open.nt": (TRIPLE.replace("Player>", "Player") + TRIPLE, r"open\.nt, line 1"),
    "a.ttl": (PREFIXES + ":a :b nope:c .", r"a\.ttl, line 7: this is not Turtle"),
    "cut.rdf": (XML[:-4], r"cut\.rdf, line 3"),
    "both.rdf": (XML.replace("rdf:about", 'rdf:nodeID="a" rdf:about'), r"both\.rdf, line 2"),
    "bomb.rdf": (
        f'<!DOCTYPE r [<!ENTITY e0 "{"ha" * 500}">{BOMB}]>' + XML.replace("Pelé", "&e10;"),
        "amplification",
    ),
    "sjis.rdf": (f'<?xml version="1.0" encoding="Shift_JIS"?>{XML}', "line 1.*encodings"),
    "joined.nt": ("<a:a> <a:b> <a:c .\n<a:d> .", r"joined\.nt, line 1.*lacks its closing"),
    "xml.owl": ('<Ontology xmlns="urn:a"\n ontologyIRI="urn:b"/>', "Save it as Turtle"),
    "functional.owl": ("Prefix(:=<urn:a>)\nOntology(<urn:b>)", "Save it as Turtle"),
    "manchester.owl": ("Prefix: : <urn:a>\nOntology: <urn:b>", "Save it as Turtle"),
    "empty.nt": ("", "found no types"),
    "schema.ttl": (PREFIXES + ":p a rdf:Property .", "found no types"),
    "a.csv": (TRIPLE, "does not tell its syntax"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_an_error_that_names_the_place(tmp_path, name):
    with pytest.raises(BadFileError, match=BAD_FILES[name][1]):
        stage(tmp_path, BAD_FILES[name][0], name)


def test_deep_nesting_is_refused(tmp_path):
    depth = 100_000
    with pytest.raises(LimitError, match="line 1: it is nested more than 100 levels"):
        stage(tmp_path, f"<a> <b> {'<<( <a> <b> ' * depth} <c> {')>> ' * depth} .")
    with pytest.raises(LimitError, match="line 2: it is nested more than 100 levels"):
        stage(tmp_path, XML.replace("<Player", "<A><b>" * depth), "a.rdf")


def test_outside_entities_are_not_read(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    doctype = f'<!DOCTYPE r [<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>'
    label = '><label xmlns="http://www.w3.org/2000/01/rdf-schema#">Edson&x;</label></Player>'
    source = stage(tmp_path, doctype + XML.replace("/>", label), "a.rdf")
    assert rows(source, "types") == [("Edson", "Player")]


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["a.nt", "a.trig", "entities.owl", "latin.rdf", "wide.rdf"]),
    st.integers(0, 260),
    st.integers(0, 9),
    st.binary(max_size=2),
)
def test_any_edit_gives_statements_or_a_clear_error(tmp_path_factory, name, at, length, typed):
    data = FORMS[name] if isinstance(FORMS[name], bytes) else FORMS[name].encode()
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(data[:at] + typed + data[at + length :])
    try:
        assert len(list(read_statements(path, "utf-8"))) <= 3
    except BadFileError as error:
        assert error.message.startswith(f"{name}, line")


def test_a_predicate_is_not_named_by_a_foreign_label_or_a_description(tmp_path):
    turtle = """
    :a rdfs:label "A"@en ; :country :b ; :city :c .
    :country rdfs:label "państwo"@pl .
    :city rdfs:label "Relates a thing to its city."@en .
    """
    source = stage(tmp_path, PREFIXES + turtle)
    assert rows(source, "facts") == [("A", "b", "country"), ("A", "c", "city")]
