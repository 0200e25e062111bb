"""Continuing the columns of a spreadsheet."""

from suchlike.fill.files import fill_file
from suchlike.fill.results import Filled, FilledColumn

__all__ = ["Filled", "FilledColumn", "fill_file"]
