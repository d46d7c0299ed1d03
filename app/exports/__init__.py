"""Results to take away: worksheets, points, saved runs and snippets."""

from .operations import export

__all__ = ["export"]
