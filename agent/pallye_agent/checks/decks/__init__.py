"""Card news: a deck of slides, laid out, drawn and checked."""
