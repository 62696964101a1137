"""Golden cases and the failure catalog, and the checks in code that they define."""
