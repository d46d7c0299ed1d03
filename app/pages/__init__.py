"""The page as HTML, and the files that it loads."""
