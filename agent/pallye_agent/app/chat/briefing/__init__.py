"""The numbers that a room opens on. No model is called: they come from the arithmetic behind the agent's tools."""
