"""The plain statements that lists and OWL's class expressions stand for."""

from collections import defaultdict
from collections.abc import Iterator

from suchlike.loaders.readers.rdf.triples import STATEMENT, Triples, append_rows, count_left_out
from suchlike.loaders.readers.rdf.vocabulary import BLANK, MEANINGS, OWL, RDF, RDFS, Role

SYNTAX = [predicate for predicate, meaning in MEANINGS.items() if meaning.role == Role.SYNTAX]
SUBCLASS_OF, TYPE, EQUIVALENT = f"{RDFS}subClassOf", f"{RDF}type", f"{OWL}equivalentClass"
# What a member of the list after each of these is to the class that the list defines.
MEMBERSHIPS = {
    f"{OWL}unionOf": SUBCLASS_OF,
    f"{OWL}disjointUnionOf": SUBCLASS_OF,
    f"{OWL}oneOf": TYPE,
}
IS_ITEM = f"(predicate = '{RDF}first' OR starts_with(predicate, '{RDF}_'))"

Link = tuple[str, str, str]


def spell_out_expressions(triples: Triples) -> None:
    """Replace each statement about a list or a class expression by the plain ones that it implies.

    `GasKiln ≡ Kiln and (burns some Gas)` becomes `GasKiln subClassOf Kiln` and `GasKiln burns Gas`.
    """
    expressions = _Expressions(triples)
    _spell_out_classes(triples, expressions)
    _spell_out_lists(triples, expressions)


class _Expressions:
    """The nodes that lists and class expressions are made of."""

    def __init__(self, triples: Triples) -> None:
        self._nodes: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for subject, predicate, value in triples.links.work.rows(
            f"""
            SELECT subject, predicate, object FROM {triples.links} WHERE predicate IN $syntax
            UNION ALL SELECT subject, predicate, text FROM {triples.literals}
            WHERE predicate IN $syntax AND ends_with(predicate, 'Cardinality')
            """,
            {"syntax": SYNTAX},
        ):
            self._nodes[subject][predicate] = value

    def cells(self, cell: str | None) -> Iterator[str]:
        seen = {f"{RDF}nil"}
        while cell and cell not in seen:
            seen.add(cell)
            yield cell
            cell = self._value(cell, f"{RDF}rest")

    def implied_above(self, thing: str, predicate: str, expression: str) -> Iterator[Link]:
        """What follows from being a subclass or an instance of an expression."""
        for part in self._conjuncts(expression):
            if not part.startswith(BLANK):
                yield thing, predicate, part
            elif (relation := self._value(part, f"{OWL}onProperty")) and _is_named(relation):
                yield from ((thing, relation, filler) for filler in self._fillers(part))

    def implied_below(self, expression: str, kind: str) -> Iterator[Link]:
        """What follows from a class holding all of a union or of an enumeration."""
        for constructor, predicate in MEMBERSHIPS.items():
            for item in filter(_is_named, self._items(expression, constructor)):
                yield item, predicate, kind

    def _value(self, node: str, predicate: str) -> str | None:
        return self._nodes.get(node, {}).get(predicate)

    def _items(self, node: str, predicate: str) -> list[str]:
        cells = self.cells(self._value(node, predicate))
        return [item for cell in cells if (item := self._value(cell, f"{RDF}first"))]

    def _conjuncts(self, expression: str) -> list[str]:
        """An expression and, through any depth of intersections, its parts."""
        parts, seen = [expression], {expression}
        for part in parts:
            if part == expression or not _is_named(part):
                items = self._items(part, f"{OWL}intersectionOf")
                parts += [item for item in dict.fromkeys(items) if item not in seen]
                seen.update(items)
        return parts

    def _fillers(self, restriction: str) -> list[str]:
        """The named things that a restriction requires at least one of."""
        node = self._nodes[restriction]
        least = node.get(f"{OWL}qualifiedCardinality") or node.get(f"{OWL}minQualifiedCardinality")
        filler = node.get(f"{OWL}someValuesFrom") or node.get(f"{OWL}hasValue")
        if least and least.strip("+0"):
            filler = node.get(f"{OWL}onClass")
        if not filler:
            return []
        return [filler] if _is_named(filler) else list(filter(_is_named, self._conjuncts(filler)))


def _is_named(node: str) -> bool:
    return not node.startswith(BLANK)


def _spell_out_classes(triples: Triples, expressions: _Expressions) -> None:
    links, work = triples.links, triples.links.work
    # OWL 1 puts a class's definition on the class itself, and OWL 2 on an equivalent blank node.
    axioms = work.table(
        f"""
        FROM {links}
        WHERE predicate IN $definitions AND NOT starts_with(subject, '{BLANK}')
           OR predicate IN $axioms AND starts_with(object, '{BLANK}')
           OR predicate IN $axioms AND starts_with(subject, '{BLANK}') AND predicate != '{TYPE}'
        """,
        {
            "axioms": [SUBCLASS_OF, TYPE, EQUIVALENT],
            "definitions": [f"{OWL}intersectionOf", *MEMBERSHIPS],
        },
    )
    implied = [
        (place, *link)
        for place, *axiom in work.rows(f"FROM {axioms}")
        for link in _implied(expressions, *axiom)
        if link[0] != link[2]
    ]
    plain = work.table(f"FROM {links} LIMIT 0")
    append_rows(plain, implied)
    count_left_out(
        work,
        "Class expressions that imply no superclass, member or relation were left out",
        f"SELECT place, {STATEMENT} FROM {axioms} ANTI JOIN {plain} USING (place)",
    )
    work.db.execute(f"DELETE FROM {links} WHERE place IN (SELECT place FROM {axioms})")
    links.insert(f"FROM {plain}")


def _implied(expressions: _Expressions, subject: str, predicate: str, other: str) -> Iterator[Link]:
    if predicate in (SUBCLASS_OF, TYPE):
        if _is_named(subject):
            yield from expressions.implied_above(subject, predicate, other)
        elif _is_named(other):
            yield from expressions.implied_below(subject, other)
        return
    kind, definition = (subject, other) if _is_named(subject) else (other, subject)
    if predicate != EQUIVALENT:
        definition = kind
    if _is_named(kind):
        yield from expressions.implied_above(kind, SUBCLASS_OF, definition)
        yield from expressions.implied_below(definition, kind)


def _spell_out_lists(triples: Triples, expressions: _Expressions) -> None:
    """`:film :cast (:a :b)` says `:cast` of each item, and so does a blank rdf:Bag or rdf:Seq."""
    links, literals, work = triples.links, triples.literals, triples.links.work
    to_lists = work.table(
        f"""
        FROM {links} WHERE predicate NOT IN $syntax AND starts_with(object, '{BLANK}')
        AND object IN (SELECT subject FROM {links} WHERE {IS_ITEM}
                       UNION ALL SELECT subject FROM {literals} WHERE {IS_ITEM})
        """,
        {"syntax": SYNTAX},
    )
    to_cells = work.table(f"FROM {links} LIMIT 0")
    rows = work.rows(f"FROM {to_lists}")
    append_rows(to_cells, [(*row[:3], cell) for row in rows for cell in expressions.cells(row[3])])
    work.db.execute(f"DELETE FROM {links} WHERE place IN (SELECT place FROM {to_lists})")
    for table in links, literals:
        table.insert(
            f"""
            SELECT item.* REPLACE (
                cell.place AS place, cell.subject AS subject, cell.predicate AS predicate)
            FROM {to_cells} AS cell JOIN (FROM {table} WHERE {IS_ITEM}) AS item
                ON item.subject = cell.object
            """
        )
