"""Results to take away: worksheets, points, saved runs and snippets."""

from .operations import export
from .saved_run import saved_run

__all__ = ["export", "saved_run"]
