"""Card news: a deck of square slides, drawn and checked."""
