"""The harness that decides whether the consultant, or a new model under it, may go live."""
