"""How often the gate is wrong, found by running its own rules on made-up raters, judges and agents."""
