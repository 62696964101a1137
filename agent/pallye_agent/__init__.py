"""The consultant at run time: contracts, turn, tools, gates and judge."""
