"""Tables as people keep them: delimited text, workbooks, Python rows and DataFrames."""

from suchlike.loaders.tables.columns import read_columns
from suchlike.loaders.tables.sources import file_table, rows_table
from suchlike.loaders.tables.table import Field, TableInput

__all__ = ["Field", "TableInput", "file_table", "read_columns", "rows_table"]
