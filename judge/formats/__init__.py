"""Formats: describing inputs, and validating, generating and shrinking them. Pure."""
