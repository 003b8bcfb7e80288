"""One self-contained HTML page. Its script puts all data in as text, never as markup."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from judge.report.page.data import page_data
from judge.results.records import RunResult
from judge.results.saved import inert_json

# Each kind is joined in this order, into one element.
_STYLES = ("theme", "badges", "layout", "tables", "evidence")
_SCRIPTS = (
    "elements",
    "model",
    "badges",
    "widgets",
    "scores",
    "changes",
    "authors",
    "listing",
    "overview",
    "solution",
    "grids",
    "case",
    "keyboard",
    "navigation",
)


def to_html(run: RunResult) -> str:
    script = '"use strict";\n' + "\n".join(_read(f"scripts/{name}.js") for name in _SCRIPTS)
    return Template(_read("page.html")).substitute(
        data=inert_json(page_data(run), separators=(",", ":")),
        style="\n".join(_read(f"styles/{name}.css") for name in _STYLES),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")
