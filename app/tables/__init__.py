"""Reads points and labels from a table as people really save it.

bytes -> rows of text (`rows`) -> header and records (`layout`) -> what each column holds (`columns`)
-> which to use (`choice`) -> points and labels (`reading`).
"""

from .reading import Table, read_table

__all__ = ["Table", "read_table"]
