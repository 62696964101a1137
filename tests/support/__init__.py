"""What the tests set up: a loopback model, small workspaces and a way to run commands."""
