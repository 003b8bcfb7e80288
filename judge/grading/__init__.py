"""From runs to verdicts: comparing, scheduling, expectations and baselines."""
