"""Starting, limiting, confining and measuring programs."""
