"""The front end: ES modules, styles, strings and lessons."""
