"""Reads points and labels from a table as people really save it.

A `Reading` says how a file is read. Each stage proposes the parts of it that the user left open, and then
reads by them: bytes -> rows of text (`files`) -> header and records (`layout`) -> what each column holds
(`columns`) -> what each is for (`roles`) -> points and labels (`values`, `table`).
"""

from .files import read_rows
from .reading import Reading
from .table import Table, read_table

__all__ = ["Reading", "Table", "read_rows", "read_table"]
