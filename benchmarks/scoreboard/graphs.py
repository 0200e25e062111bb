"""How each graph of the scoreboard is loaded, as a user would load it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scoreboard import gold
from suchlike.knowledge_base import KnowledgeBase

TABLES = ["ames", "olive", "penguins", "fastfood", "attrition", "netflix"]
LIST_COLUMNS = {"netflix": ["director", "cast", "listed_in"]}


def _hearst(kb: KnowledgeBase, data: Path, source: str, **options) -> None:
    kb.load_starter("hearst", data / "hearst/hearst_counts.txt.gz", source=source, **options)


def _wordnet(kb: KnowledgeBase, data: Path, source: str) -> None:
    kb.load_starter("wordnet", source=source)


def _text(kb: KnowledgeBase, data: Path, source: str) -> None:
    """Wikispeedia's text alone, with no titles, links or categories."""
    articles = gold.read_json_lines(data / "wikispeedia/articles.jsonl.gz")
    kb.load_corpus([article["text"] for article in articles], source=source)


def _wikispeedia(kb: KnowledgeBase, data: Path, source: str) -> None:
    kb.load_corpus(data / "wikispeedia/articles.jsonl.gz", source=source)


def _ncbi(kb: KnowledgeBase, data: Path, source: str) -> None:
    kb.load_corpus(data / "ncbi/abstracts.csv.gz", text="abstract", source=source)


def _codex(kb: KnowledgeBase, data: Path, source: str) -> None:
    kb.load_rdf(data / "codex/facts.nt.gz", source=source)


def _table(table: str, kb: KnowledgeBase, data: Path, source: str) -> None:
    kb.load_table(
        data / f"tables/{table}.csv.gz", "name", split=LIST_COLUMNS.get(table), source=source
    )


def _tickets(kb: KnowledgeBase, data: Path, source: str) -> None:
    kb.load_table(data / "tickets/banking77.csv.gz", "name", text="text", source=source)


def _hugo(kb: KnowledgeBase, data: Path, source: str, **options) -> None:
    with TemporaryDirectory() as site:
        for path, markdown in gold.hugo_pages(data).items():
            file = Path(site, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(markdown, encoding="utf-8")
        kb.load_corpus(site, source=source, **options)


def _retail(kb: KnowledgeBase, data: Path, source: str) -> None:
    kb.load_tables(data / "retail", source=source)


SOURCES: dict[str, Callable[[KnowledgeBase, Path, str], None]] = {
    "hearst": _hearst,
    "hearst-meaning": partial(_hearst, meaning=True),
    "wordnet": _wordnet,
    "text": _text,
    "wikispeedia": _wikispeedia,
    "ncbi": _ncbi,
    "codex": _codex,
    "tickets": _tickets,
    "hugo": _hugo,
    "hugo-meaning": partial(_hugo, meaning=True),
    "retail": _retail,
    **{table: partial(_table, table) for table in TABLES},
}
SEVERAL_SOURCES = {"all-sources": ["hearst", "wordnet", "text"]}  # any other graph is one source


def load(kb: KnowledgeBase, graph: str, data: Path, reload: bool) -> None:
    """Load each source of `graph` that `kb` lacks or, with `reload`, every one."""
    present = [source for it in kb.graphs() if it.name == kb.graph for source in it.sources]
    for source in SEVERAL_SOURCES.get(graph, [graph]):
        if reload and source in present:
            kb.drop(source)
        if reload or source not in present:
            SOURCES[source](kb, data, source)
