"""Rendering results for terminals, files and CI systems."""
