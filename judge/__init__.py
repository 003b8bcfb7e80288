"""A local judge for competitive programming. The public API is `judge.api`."""
