"""Making the git history that `verify --submitted` judges."""

import subprocess


def git(*words, stdin=None):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    return subprocess.check_output(["git", *who, *words], input=stdin, text=True).strip()


def submit(space, files, base):
    """Make the branch `request`. A file is its text, None to delete it, or a mode and a text."""
    space.write(base)
    git("init", "-q")
    git("add", "-A")
    git("commit", "-qm", "base")
    entries = ""
    for path, content in files.items():
        mode, text = content if isinstance(content, tuple) else ("100644", content)
        blob = git("hash-object", "-w", "--stdin", stdin=text or "")
        entries += f"{0 if text is None else mode} {blob}\t{path}\0"
    git("update-index", "-z", "--index-info", stdin=entries)
    git("branch", "request", git("commit-tree", git("write-tree"), "-p", "HEAD", "-m", "change"))
    git("reset", "-q")
