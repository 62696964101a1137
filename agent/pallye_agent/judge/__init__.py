"""Model grading from rubric files."""
