"""Comparing what an earlier release saved with what is saved today."""


def within(old, new):
    """Whether all that the old document says is in the new one."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new, strict=True))
    return old == new
