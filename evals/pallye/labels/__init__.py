"""What raters said about answers."""
