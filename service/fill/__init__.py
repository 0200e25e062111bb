"""Continuing the columns of a spreadsheet."""

from suchlike.fill.columns import Sense, Wishes
from suchlike.fill.files import fill_file
from suchlike.fill.results import Filled, FilledColumn

__all__ = ["Filled", "FilledColumn", "Sense", "Wishes", "fill_file"]
