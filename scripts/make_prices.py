"""Copies the list prices from the installed litellm to the table that ships. `make constraints` runs it."""

import json

from pallye_agent.models.prices import SHIPPED_PRICES, listed_by_litellm

lines = (f"{json.dumps(name)}: {json.dumps(price)}" for name, price in sorted(listed_by_litellm().items()))
SHIPPED_PRICES.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
