"""Points, labels and weights as checked arrays, and the built-in data sets."""
