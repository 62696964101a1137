"""The team's heuristic cards: reading them from a spreadsheet, and changing them with nothing lost."""
