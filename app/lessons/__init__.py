"""Guided lessons: their files, read and checked against the engine. See docs/lessons.md."""
