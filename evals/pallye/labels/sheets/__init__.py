"""A rater's items as a spreadsheet, and the spreadsheet back as labels."""
