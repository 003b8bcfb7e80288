"""Sentences as rules, whatever the site. `accounting` leads the way."""
