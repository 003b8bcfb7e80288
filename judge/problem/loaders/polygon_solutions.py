"""The solutions of a Polygon package, and what their tags hold them to."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from judge.errors import did_you_mean, shown
from judge.language.rows import LANGUAGES
from judge.problem.loaders.polygon_tests import Test, path_in
from judge.problem.submission import BY_FOLDER, Submission, VerdictRule, failing_with

_NOT_RUN = "do-not-run"
_BY_TAG = {
    "main": Submission(),
    "accepted": Submission(),
    "rejected": BY_FOLDER["rejected"],
    "failed": BY_FOLDER["rejected"],
    "wrong-answer": BY_FOLDER["wrong_answer"],
    "presentation-error": BY_FOLDER["wrong_answer"],
    "runtime-error": BY_FOLDER["run_time_error"],
    "time-limit-exceeded": failing_with("TLE", "TLE"),
    "memory-limit-exceeded": failing_with("MLE", "MLE"),
    "time-limit-exceeded-or-memory-limit-exceeded": failing_with("TLE or MLE", "TLE", "MLE"),
    "time-limit-exceeded-or-accepted": Submission("TLE or AC", (VerdictRule(("AC", "TLE")),)),
    _NOT_RUN: Submission("any", (VerdictRule(),)),
}
# By the start of Polygon's name for it. The extension tells every other language.
_LANGUAGES = {"python.pypy3": "pypy", "python.pypy2": "python2", "python.2": "python2"}


def read_solutions(
    document: Element, testset: Element, tests: list[Test], description: Path
) -> tuple[dict[Path, Submission], Path | None]:
    """All that are to be run, and the main one."""
    submissions, set_aside, main = {}, set(), None
    for solution in document.iterfind(".//solutions/solution[source]"):
        source = solution.findall("source")[0]
        path, tag = path_in(description, source.get("path", "")), solution.get("tag", "accepted")
        tags = {"": tag}  # By group. The empty name stands for the rest.
        for extra in solution.iterfind("extra-tags/extra-tag"):
            if extra.get("testset", testset.get("name")) == testset.get("name"):
                tags[extra.get("group", "")] = extra.get("tag", "")
        if set(tags.values()) == {_NOT_RUN}:
            set_aside.add(path)
            continue
        kind = source.get("type", "")
        language = next((name for key, name in _LANGUAGES.items() if kind.startswith(key)), None)
        standard = re.search(r"g\+\+(11|14|17|20)$", kind)
        submissions[path] = replace(
            _tagged(tags, tests, description),
            language=language,
            cpp_standard=standard[1] if standard else "",
        )
        if tag == "main" and path.exists():
            main = path
    extensions = {extension for language in LANGUAGES for extension in language.extensions}
    untagged = Submission(remark="problem.xml gives it no tag, so AC is expected.")
    for path in sorted(description.parent.glob("solutions/*")):
        if path.suffix in extensions and path not in set_aside:
            submissions.setdefault(path, untagged)
    return submissions, main


def _tagged(tags: dict[str, str], tests: list[Test], description: Path) -> Submission:
    for tag in tags.values():
        if tag not in _BY_TAG:
            advice = did_you_mean(tag, _BY_TAG) or " Correct it."
            return Submission(fault=f"{shown(description)}: unknown solution tag '{tag}'.{advice}")
    overall = _BY_TAG[tags[""]]
    if len(tags) == 1:
        return overall
    names: dict[str, list[str]] = {}
    for test in tests:
        names.setdefault(test.group if test.group in tags else "", []).append(test.name)
    rules = [VerdictRule(required=overall.rules[0].required)]
    for group, cases in names.items():
        rule = replace(_BY_TAG[tags[group]].rules[0], cases="{" + ",".join(cases) + "}")
        rules.append(rule if group else replace(rule, required=()))
    return replace(overall, rules=tuple(rules))
