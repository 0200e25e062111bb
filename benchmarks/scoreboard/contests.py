"""The contests: each is one gold set, asked of one graph, with one measure."""

from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.scoreboard import gold, measures
from benchmarks.scoreboard.graphs import TABLES
from benchmarks.scoreboard.measures import Measure
from benchmarks.scoreboard.product import OfOneTable, Product
from suchlike.knowledge_base import KnowledgeBase


class Contest(NamedTuple):
    name: str
    graph: str
    cases: Callable[[Path], list[gold.Case]]
    measure: Measure = measures.SUGGEST
    product: Callable[[KnowledgeBase], Product] = Product  # how suchlike is asked


def _hugo_folders(data: Path) -> list[gold.Case]:
    return gold.pages_by_folder(gold.hugo_pages(data))


BROAD = partial(gold.queries, "egoset-queries.jsonl")
TIGHT = partial(gold.queries, "fine-queries.jsonl")
COLUMNS = partial(gold.three_example_queries, "fine-queries.jsonl")
LONG = partial(gold.long_list_queries, "egoset-queries.jsonl")
ONE_STRANGER = partial(gold.sets_with_strangers, "egoset-queries.jsonl", [1])
ANY_STRANGERS = partial(gold.sets_with_strangers, "egoset-queries.jsonl", [0, 1, 2])
FOR_TEXT = partial(gold.queries, "text-queries.jsonl")
DISEASES = partial(gold.queries, "ncbi-queries.jsonl")
LEFT_OUT_FACTS = partial(gold.queries, "codex-queries.jsonl")
TICKETS = partial(gold.queries, "ticket-queries.jsonl")
BASKETS = partial(gold.queries, "basket-queries.jsonl")
MEN = partial(gold.rated_pairs, "men-pairs.tsv")
WIKISIM = partial(gold.rated_pairs, "wikisim-pairs.tsv")
BY_WORDS = partial(Product, by=["words"])
CUSTOMERS, PRODUCTS = (partial(OfOneTable, row_type=it) for it in ("customer", "product"))
QUESTIONS = {"suggest": measures.SUGGEST, "related": measures.RELATED}

CONTESTS = [
    Contest("hearst/broad", "hearst", BROAD),
    Contest("hearst/tight", "hearst", TIGHT),
    Contest("fill/cells", "hearst", COLUMNS, measures.CELLS_THAT_BELONG),
    Contest("fill/members", "hearst", COLUMNS, measures.MEMBERS_WRITTEN),
    Contest("verdicts", "hearst", LONG, measures.VERDICTS),
    Contest("odd/first", "hearst", ONE_STRANGER, measures.STRANGER_FIRST),
    Contest("odd/outliers", "hearst", ANY_STRANGERS, measures.OUTLIERS),
    Contest("hearst-meaning/broad", "hearst-meaning", BROAD),
    Contest("hearst-meaning/tight", "hearst-meaning", TIGHT),
    Contest("text", "text", FOR_TEXT),
    Contest("all-sources", "all-sources", FOR_TEXT),
    Contest("ncbi", "ncbi", DISEASES, measures.PRECISION),
    Contest("codex", "codex", LEFT_OUT_FACTS),
    *(
        Contest(f"tables/{question}/{table}", table, partial(gold.table_queries, table), measure)
        for question, measure in QUESTIONS.items()
        for table in TABLES
    ),
    *(
        Contest(f"tickets/{evidence}/{question}", "tickets", TICKETS, measure, product)
        for evidence, product in {"words": BY_WORDS, "default": Product}.items()
        for question, measure in QUESTIONS.items()
    ),
    Contest("hugo", "hugo", _hugo_folders, measures.OWN_FOLDER),
    Contest("hugo-meaning", "hugo-meaning", _hugo_folders, measures.OWN_FOLDER),
    Contest("pairs/men", "wikispeedia", MEN, measures.AGREEMENT),
    Contest("pairs/wikisim", "wikispeedia", WIKISIM, measures.AGREEMENT),
    Contest("retail/customers", "retail", gold.later_purchases, measures.LATER_OVERLAP, CUSTOMERS),
    Contest("retail/baskets", "retail", BASKETS, measures.SUGGEST, PRODUCTS),
]
MEANS = ["tables/suggest", "tables/related"]  # groups of contests whose mean is reported too


def matching(pattern: str) -> list[Contest]:
    """Return the contests that a name, the first parts of a name, or a glob stands for.

    >>> [contest.name for contest in matching("hearst") + matching("*/related/olive")]
    ['hearst/broad', 'hearst/tight', 'tables/related/olive']
    """
    return [it for it in CONTESTS if fnmatch(it.name, pattern) or fnmatch(it.name, f"{pattern}/*")]
