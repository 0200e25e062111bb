"""Tables as people keep them: delimited text, workbooks, Parquet, Python rows and DataFrames."""

from suchlike.loaders.readers.tables.field_columns import read_fields
from suchlike.loaders.readers.tables.fields import Field
from suchlike.loaders.readers.tables.sources import file_table, is_table_file, rows_table
from suchlike.loaders.readers.tables.table import Hints, TableInput
from suchlike.loaders.readers.tables.texts import TextBatch, column_titles, read_texts

__all__ = [
    "Field",
    "Hints",
    "TableInput",
    "TextBatch",
    "column_titles",
    "file_table",
    "is_table_file",
    "read_fields",
    "read_texts",
    "rows_table",
]
