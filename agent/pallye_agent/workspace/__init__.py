"""A folder with pallye.toml: where its files are and how they are read."""
