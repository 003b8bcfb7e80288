"""What a statement says of how a solution is judged."""
