"""Results to take away: worksheets, points, saved runs and snippets."""
