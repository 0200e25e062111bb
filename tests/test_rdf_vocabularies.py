"""What OWL, SKOS, OBO and Wikidata mean by their terms."""

import pytest
from rdf_files import PREFIXES, attributes, names, remarks, rows, stage

from suchlike.core.errors import BadFileError
from suchlike.index.kinds import QUANTITY

MORE_PREFIXES = """@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <https://schema.org/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix obo: <http://purl.obolibrary.org/obo/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


@pytest.fixture
def read(tmp_path):
    return lambda turtle: stage(tmp_path, PREFIXES + MORE_PREFIXES + turtle)


def test_a_class_that_is_also_a_shape_is_a_class(read):
    source = read(""":Oboe a owl:Class, sh:NodeShape ; rdfs:subClassOf :Reed .
    :Shawm a :Kind, sh:NodeShape ; rdfs:subClassOf :Reed . :mine a :Oboe .
    :Check a sh:NodeShape ; rdfs:label "check" ; sh:targetClass :Oboe ;
        sh:property [ rdfs:label "keys" ; sh:path :keys ; :level :high ] .""")
    assert rows(source, "subtypes") == [("Oboe", "Reed"), ("Shawm", "Reed")]
    assert ("mine", "Oboe") in rows(source, "types")
    assert not {"check", "keys"} & set(names(source))
    assert "are no entities: 1, such as <http://example.org/Check>." in remarks(source)


SOME = "[ a owl:Restriction ; owl:onProperty :has ; owl:someValuesFrom :Reed ]"


@pytest.mark.parametrize(
    "axiom",
    [
        f":Oboe owl:equivalentClass [ a owl:Class ; owl:intersectionOf ( :Pipe {SOME} ) ] .",
        f"""[ owl:intersectionOf ( [ owl:intersectionOf ( :Pipe ) ] {SOME} ) ]
            owl:equivalentClass :Oboe .""",
        f":Oboe rdfs:subClassOf [ owl:intersectionOf ( :Pipe {SOME} ) ] .",
        f":Oboe owl:intersectionOf ( :Pipe {SOME} ) .",
        f":Pipe owl:disjointUnionOf ( :Oboe ) . :Oboe rdfs:subClassOf {SOME} .",
        """[ owl:unionOf ( :Oboe ) ] rdfs:subClassOf :Pipe . :Oboe rdfs:subClassOf
           [ owl:onProperty :has ; owl:onClass :Reed ; owl:minQualifiedCardinality 2 ] .""",
    ],
    ids=range(6),
)
def test_a_defined_class_has_its_superclass_and_its_relations(read, axiom):
    source = read(axiom)
    assert rows(source, "isa") == [("Oboe", "Pipe")]
    assert rows(source, "facts") == [("Oboe", "Reed", "has")]
    assert remarks(source) == ""


def test_an_expression_implies_no_more_than_it_says(read):
    source = read(""":Flute rdfs:subClassOf [ owl:unionOf ( :Wood :Metal ) ],
        [ owl:complementOf :Reed ], [ owl:onProperty :has ; owl:allValuesFrom :Hole ],
        [ owl:onProperty :has ; owl:onClass :Reed ; owl:qualifiedCardinality 0 ], _:ring .
    _:ring owl:intersectionOf _:cell . _:cell rdf:first _:ring ; rdf:rest _:cell .
    :Voice owl:equivalentClass [ owl:oneOf ( :alto :bass ) ] .""")
    assert rows(source, "isa") == [("alto", "Voice"), ("bass", "Voice")]
    assert rows(source, "facts") == []
    assert "member or relation were left out: 5, such as subClassOf of <" in remarks(source)


def test_collections_lists_and_flat_schemes_have_members(read):
    source = read(""":winds a skos:Collection ; skos:member :oboe, :horn .
    :voices a skos:OrderedCollection ; skos:memberList ( :alto :bass ) .
    :keys a skos:ConceptScheme ; skos:hasTopConcept :major ; dct:creator :editor .
    :minor skos:inScheme :keys . :dorian skos:inScheme :keys ; skos:broader :minor .
    :duo :parts ( :oboe :alto ) . :trio :parts [ a rdf:Bag ; rdf:_1 :oboe ] .""")
    assert rows(source, "isa") == [
        ("alto", "voices"),
        ("bass", "voices"),
        ("dorian", "minor"),
        ("horn", "winds"),
        ("major", "keys"),
        ("minor", "keys"),
        ("oboe", "winds"),
    ]
    assert [row[:2] for row in rows(source, "facts")] == [
        ("duo", "alto"),
        ("duo", "oboe"),
        ("trio", "oboe"),
    ]


def test_inferred_and_outside_parents_count_only_where_they_add_something(read):
    source = read(""":oboe skos:broader :reeds ; skos:broaderTransitive :reeds, :all .
    :horn skos:broaderTransitive :brass ; skos:prefLabel "horn" ; skos:broadMatch :far, :winds .
    :winds skos:prefLabel "winds" . :tuba skos:broaderTransitive :brass .""")
    assert rows(source, "isa") == [("horn", "winds"), ("oboe", "reeds"), ("tuba", "brass")]


@pytest.mark.parametrize(
    "deprecation",
    [
        "owl:deprecated true ; dct:isReplacedBy :oboe",
        'owl:deprecated "1"^^xsd:boolean ; obo:IAO_0100001 :older . :older a owl:DeprecatedClass ;'
        " oio:replacedBy :oboe",
        "s:supersededBy :oboe",
    ],
)
def test_a_deprecated_term_is_another_name_of_its_replacement(read, deprecation):
    source = read(f""":oboe skos:broader :reeds ; owl:deprecated false . :musette skos:broader :x1 .
    :x1 skos:prefLabel "obsolete hautboy" ; skos:broader :antiques ; {deprecation} .""")
    assert rows(source, "isa") == [("musette", "oboe"), ("oboe", "reeds")]
    assert ("oboe", "hautboy") in rows(source, "aliases")
    assert not any("hautboy" in name for name in names(source))
    assert 'such as "obsolete hautboy" of "' in remarks(source).replace("<", '"')


def test_a_deprecated_term_with_no_one_replacement_is_in_no_set(read):
    source = read(""":a skos:broader :top ; skos:related :gone . :b skos:broader :split .
    :gone skos:prefLabel "gone" ; skos:broader :top ; owl:deprecated true .
    :split skos:broader :top ; owl:deprecated true ; dct:isReplacedBy :a, :b .""")
    assert rows(source, "isa") == [("a", "top"), ("b", "split")]
    assert rows(source, "facts") == []
    assert "gone" not in names(source)
    assert 'Deprecated terms were left out: 2, such as "gone".' in remarks(source)


def test_things_declared_the_same_are_one_entity(read):
    source = read(""":a rdfs:label "cor anglais" ; a :Reed ; owl:sameAs :b, :elsewhere .
    :b rdfs:label "English horn" ; a :Alto, :Wind . :Wind owl:equivalentClass :Aerophone .
    :Aerophone rdfs:label "aerophone" .""")
    assert rows(source, "isa") == [("English horn", it) for it in ("Alto", "Reed", "aerophone")]
    assert rows(source, "aliases") == [("English horn", "cor anglais"), ("aerophone", "Wind")]
    assert "were merged: 2, such as" in remarks(source)


def test_synonyms_find_a_term_and_a_hidden_label_is_never_shown(read):
    source = read(""":X_1 rdfs:label "oboe"@en, "hoboy"@en-GB, "Hautbois"@fr ;
        oio:hasExactSynonym "hautboy", [ rdfs:label "howboy" ] ; obo:IAO_0000118 "wait" .
    :c2 skos:altLabel "horn"@en ; skos:hiddenLabel "hoorn"@en . :tuba skos:hiddenLabel "tooba" .""")
    assert names(source) == ["horn", "oboe", "tuba"]
    assert rows(source, "aliases") == [
        ("horn", "hoorn"),
        *(("oboe", it) for it in ("hautboy", "hoboy", "howboy", "wait")),
        ("tuba", "tooba"),
    ]
    assert 'other languages were left out: 1, such as "Hautbois"@fr.' in remarks(source)


def test_subproperties_and_inverses_mean_what_their_parents_do(read):
    source = read(""":kindOf rdfs:subPropertyOf :under . :under rdfs:subPropertyOf skos:broader .
    :hasKind owl:inverseOf :kindOf . :short rdfs:subPropertyOf rdfs:label .
    :remark rdfs:subPropertyOf skos:note . :madeBy rdfs:subPropertyOf owl:topObjectProperty .
    :c1 :kindOf :reeds ; :short "ob." ; rdfs:label "oboe" ; :remark :page ; :madeBy :lorée .
    :reeds :hasKind :c2 . :c2 :short "bsn." .""")
    assert rows(source, "isa") == [("bsn.", "reeds"), ("oboe", "reeds")]
    assert rows(source, "facts") == [("oboe", "lorée", "madeBy")]


def test_the_editors_of_a_term_are_no_facts_but_the_author_of_a_book_is(read):
    source = read(""": owl:imports :more . :status a owl:AnnotationProperty .
    :Book a owl:Class ; dct:creator :editor ; :status :draft . :emma a :Book ; dct:creator :austen .
    [ dct:title "A note" ; dct:creator :editor ] .""")
    assert names(source) == ["Book", "austen", "emma"]
    assert "not fetched: 1, such as <http://example.org/more>. To use one" in remarks(source)
    assert "were left out: 2, such as creator of <http://example.org/Book>" in remarks(source)


def test_wikidata_gives_items_and_not_their_pages_or_statements(read):
    source = read("""wd:Q1 rdfs:label "Bach"@mul ; wdt:P31 wd:Q5 ; wdt:P18 <http://c.org/B.jpg> ;
        <http://www.wikidata.org/prop/P31> <http://www.wikidata.org/entity/statement/Q1-a> .
    <https://en.wikipedia.org/wiki/Bach> a s:Article ; s:about wd:Q1 ; s:name "Bach"@en ;
        s:isPartOf <https://en.wikipedia.org/> .
    wd:Q2 rdfs:label "Bach"@en ; wdt:P31 wd:Q4167410 . wd:P18 rdfs:label "image"@en .
    wd:Q3 wdt:P171 wd:Q4 .""")
    assert names(source) == ["Bach", "Q3", "Q4", "Q5"]
    assert rows(source, "isa") == [("Bach", "Q5"), ("Q3", "Q4")]


def test_facts_simple_literals_and_labelled_blank_nodes_are_attributes(read):
    films = "".join(
        f':f{year} :released "{year}-06-01T00:00:00Z"^^xsd:dateTime .'
        for year in (70, 71, 1998, 99)
    )
    source = read(f"""{films} :f70 :mood "dark"@en, "dunkel"@de ; :by [ s:name "Ann" ] .
    :f71 :mood "dark" ; :by [ s:name "Ann" ], [ :age 3 ] ; :plot "{"long " * 20}" .""")
    assert attributes(source) == {
        "by: Ann": ["f70", "f71"],
        "mood: dark": ["f70", "f71"],
    }
    (dates,) = (it for it in source.features if it.kind is QUANTITY)
    in_order = (
        f"SELECT name FROM {dates.rows} JOIN {source.entities} USING (entity) ORDER BY weight"
    )
    assert source.entities.work.rows(f"{in_order}, name") == [
        ("f70",),
        ("f71",),
        ("f99",),
        ("f1998",),
    ]
    assert "or translated, were left out: 2, such as mood of" in remarks(source)
    assert "has no label were left out: 1, such as by of" in remarks(source)


def test_long_chains_give_rows_in_proportion_to_their_length(tmp_path):
    chains = "".join(
        f""":C{n} rdfs:subClassOf :C{n + 1} . :i{n} a :C{n} . :p{n} rdfs:subPropertyOf :p{n + 1} .
        :old{n} a owl:DeprecatedClass ; dct:isReplacedBy :old{n + 1} ."""
        for n in range(9_000)
    )
    members = " ".join(f":i{n}" for n in range(9_000))
    source = stage(tmp_path, f"{PREFIXES}{chains} :all skos:memberList ({members}) .")
    assert len(source.isa) == 9_000 + (3 * 9_000 - 1) + 9_000
    assert len(source.entities) == 9_001 + 9_000 + 1


def test_a_chain_of_subclasses_is_stored_in_proportion_to_its_length(kb, cypher, tmp_path):
    links = (f":C{n} rdfs:subClassOf :C{n + 1} . :i{n} a :C{n} ." for n in range(2_000))
    (tmp_path / "chain.ttl").write_text(PREFIXES + "\n".join(links))
    stored = "MATCH (block:SuchlikeBlock) RETURN sum(size(block.data))"
    ((before,),) = cypher(stored)
    kb.load_rdf(tmp_path / "chain.ttl")
    ((after,),) = cypher(stored)
    # Each instance with each of its ancestors would be 2 million pairs, of 4 bytes or more.
    assert after - before < 4_000_000
    assert "i1" in [it.name for it in kb.suggest(["i0"])]


OBO = r"""format-version: 1.2
date: 3 May, some year
idspace: EX http://example.org/ex/ "examples"

[Term]
id: MUS:2
name: oboe\! N-{2} {source="me"} ! a comment
def: "Has a \"double\" reed." [url:http\://odd xref]
synonym: "haut \"boy\"" EXACT [] {source="x"}
alt_id: MUS:20
is_a: EX:1 {is_inferred="true"} ! reed instrument
relationship: part_of MUS:3 ! orchestra
relationship: part_of MUS:9 {gci_relation="in", gci_filler="MUS:8"}
property_value: seen_by MUS:7

[Term]
id: MUS:3
name: orchestra
intersection_of: MUS:4
intersection_of: has_part MUS:2

! a line of comment
[Term]
id: MUS:4
name: group
union_of: MUS:3

[Term]
id: MUS:5
name: obsolete band
is_obsolete: true
replaced_by: MUS:3

[Instance]
id: MUS:6
name: Hallé
instance_of: MUS:3

[Typedef]
id: part_of
name: is part of
is_a: overlaps
"""


def test_an_obo_file_gives_what_its_owl_form_does(tmp_path):
    source = stage(tmp_path, OBO, "music.obo")
    oboe = "oboe! N-{2}"
    assert ("reed instrument", "http://example.org/ex/1") in rows(source, "entities")
    assert (oboe, "http://purl.obolibrary.org/obo/MUS_2") in rows(source, "entities")
    assert names(source) == ["Hallé", "group", oboe, "orchestra", "reed instrument"]
    assert rows(source, "subtypes") == [(oboe, "reed instrument"), ("orchestra", "group")]
    assert rows(source, "types") == [("Hallé", "orchestra")]
    assert rows(source, "facts") == [
        (oboe, "orchestra", "is part of"),
        ("orchestra", oboe, "has part"),
    ]
    aliases = {(oboe, 'haut "boy"'), (oboe, "MUS:2"), (oboe, "MUS:20"), ("orchestra", "band")}
    assert aliases <= set(rows(source, "aliases"))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("id: MUS:3\n", "", r'line 16: this \[Term\] has no "id:"'),
        ("[Term]\nid: MUS:3", "id: MUS:3", 'line 16: this "id:" lacks a'),
        ("name: group", "group", "line 25: this is not OBO"),
        (r'\"" EXACT [] {source="x"}', "", "line 9.*between double quotes"),
        ("part_of MUS:3", "part_of", "line 12.*needs two values"),
    ],
)
def test_a_bad_obo_file_is_an_error_that_names_the_line(tmp_path, right, wrong, message):
    with pytest.raises(BadFileError, match=message):
        stage(tmp_path, OBO.replace(right, wrong), "music.obo")


def test_ontologies_answer_as_their_authors_mean(kb, tmp_path):
    turtle = f"""
    :Oboe owl:equivalentClass [ owl:intersectionOf ( :Pipe {SOME} ) ] ; oio:hasExactSynonym "wait" .
    :Fife owl:equivalentClass [ owl:intersectionOf ( :Pipe [ owl:complementOf :Oboe ] ) ] .
    :Hautboy rdfs:subClassOf :Pipe ; owl:deprecated true ; dct:isReplacedBy :Oboe .
    :low a skos:Collection ; skos:member :tuba, :serpent ."""
    (tmp_path / "pipes.ttl").write_text(PREFIXES + MORE_PREFIXES + turtle)
    assert any("Hautboy" in note for note in kb.load_rdf(tmp_path / "pipes.ttl").notes)
    for example, answer in ("wait", "Fife"), ("Fife", "Oboe"), ("tuba", "serpent"):
        assert [it.name for it in kb.suggest([example])] == [answer]
