"""One loader for each kind of problem. All yield the same `Problem`."""
