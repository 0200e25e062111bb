"""The answers to every question. Python, HTTP and the command line all give these."""

from suchlike.results.answer import Answer, Identity
from suchlike.results.catalogue import Graph, Graphs, Loaded, Source, Sources
from suchlike.results.edits import (
    Checked,
    Difference,
    Edit,
    Edits,
    Reindexed,
    SavedList,
    SavedLists,
    Undone,
)
from suchlike.results.gazetteer import Gazetteer, Listed
from suchlike.results.links import MissingLink, MissingLinks
from suchlike.results.names import Cell, Count, Entity, Match, Matches
from suchlike.results.pages import AllRelated, PageList, RelatedPage, WrittenLists
from suchlike.results.related import (
    CellPair,
    Evidence,
    Fact,
    Path,
    Related,
    RelatedEntity,
    Sentence,
    Step,
    Why,
)
from suchlike.results.sets import (
    Concept,
    Concepts,
    Expansion,
    Oddities,
    Oddity,
    Reason,
    Share,
    Suggestion,
    Suggestions,
)

__all__ = [
    "AllRelated",
    "Answer",
    "Cell",
    "CellPair",
    "Checked",
    "Concept",
    "Concepts",
    "Count",
    "Difference",
    "Edit",
    "Edits",
    "Entity",
    "Evidence",
    "Expansion",
    "Fact",
    "Gazetteer",
    "Graph",
    "Graphs",
    "Identity",
    "Listed",
    "Loaded",
    "Match",
    "Matches",
    "MissingLink",
    "MissingLinks",
    "Oddities",
    "Oddity",
    "PageList",
    "Path",
    "Reason",
    "Reindexed",
    "Related",
    "RelatedEntity",
    "RelatedPage",
    "SavedList",
    "SavedLists",
    "Sentence",
    "Share",
    "Source",
    "Sources",
    "Step",
    "Suggestion",
    "Suggestions",
    "Undone",
    "Why",
    "WrittenLists",
]
