"""Practice problems: one for each seed, a checker for students' answers, and sheets and marks for a class."""
