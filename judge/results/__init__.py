"""Verdicts, records, expectations, baselines and the saved schema. No process, no case file."""
