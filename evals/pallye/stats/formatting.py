"""Numbers as the reports and the terminal print them."""

# A header, then rows.
Rows = list[list[str]]


def figure(value: float | None, form: str = ".2f") -> str:
    return "-" if value is None else format(value, f"z{form}".replace("z+", "+z"))
