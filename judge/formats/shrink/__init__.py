"""Making an input smaller while it keeps every rule of its format."""
