"""A statement in any of its forms, as plain text in sections."""
