"""What comes out: `grades.csv`, the pages and the upload. All of it follows from the marks."""
