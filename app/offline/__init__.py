"""The playground away from its server: one HTML file, a static site, and a notebook's output."""
