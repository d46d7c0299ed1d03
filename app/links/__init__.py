"""Links to the playground. See docs/links.md."""
