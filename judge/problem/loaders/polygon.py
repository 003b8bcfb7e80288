"""A Polygon package: cases in `tests/`, and all else about them in `problem.xml`."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from judge.config_file import read_settings_text
from judge.errors import JudgeError, shown
from judge.problem.landmarks import repository_around
from judge.problem.loaders.folder import load_folder, why_read_only
from judge.problem.loaders.polygon_solutions import read_solutions
from judge.problem.loaders.polygon_tests import Test, number, path_in, read_tests, scoring_of
from judge.problem.model import Case, CaseRules, Problem, Settings
from judge.problem.settings import SCHEMA, SETTINGS_FILE, read_settings

_JURYS_FILES = ("files", "scripts", "statements", "statement-sections", "stresses", "check.*")
_STREAMS = ("", "stdin", "stdout")


def load_polygon(description: Path, folder: Path, project: Path, *, shallow: bool) -> Problem:
    """`folder` holds the cases, unless the description says where they are."""
    root, document = description.parent, _parsed(description)
    _refuse_unsupported(document, description)
    testset, notes = _testset(document, description)
    defaults = _settings(document, document if testset is None else testset, description)
    if testset is None:
        problem = load_folder(folder, project, shallow=shallow, defaults=defaults)
        return replace(problem, setting_files=(*problem.setting_files, description))

    folder, tests = read_tests(testset, description)
    submissions, reference = read_solutions(document, testset, tests, description)
    defaults = read_settings(root, replace(defaults, reference=reference))
    problem = load_folder(folder, project, defaults=defaults)
    is_percent = document.find(".//judging[@treat-points-from-checker-as-percent='true']")
    scoring, markings = scoring_of(testset, tests, description, is_percent=is_percent is not None)
    if problem.scoring:  # The subtasks of problem.toml beat the groups.
        scoring, markings = problem.scoring, {}
    rules = {
        str(test.input): CaseRules(
            checker_arguments=_place_of(test, testset),
            validator_arguments=(("", _place_of(test, testset)),),
            marking=markings.get(test.name),
        )
        for test in tests
    }
    cases = tuple(replace(case, rules=rules.get(case.input, case.rules)) for case in problem.cases)
    closed = [path for pattern in _JURYS_FILES for path in root.glob(pattern)]
    other_testsets = document.iterfind(".//judging/testset/input-path-pattern")
    closed += (path_in(description, pattern.text or "").parent for pattern in other_testsets)
    return replace(
        problem,
        name=root.name,
        settings=replace(problem.settings, toolset="polygon"),
        cases=cases,
        faults=(*_ungenerated(problem, tests, cases, root), *problem.faults),
        setting_files=(*problem.setting_files, description, root / SETTINGS_FILE),
        submissions=submissions,
        closed=tuple(path for path in closed if path != root),
        reach=repository_around(root),
        scoring=scoring,
        why_read_only=why_read_only(root),
        notes=notes,
    )


def _parsed(description: Path) -> Element:
    text = re.sub(r"\A\s*<\?xml[^>]*\?>", "", read_settings_text(description))
    if not re.search("<(judging|time-limit|memory-limit|checker|interactor)", text):
        return Element("file")  # Some other tool's file of the same name.
    try:
        # The wrapper lets a file hold just the two limits. It also rules out a DTD's entities.
        return fromstring(f"<file>{text}</file>")
    except ParseError as error:
        raise JudgeError(f"{shown(description)}: not valid XML: {error}. Correct it.") from None


def _refuse_unsupported(document: Element, description: Path) -> None:
    features = {
        "a grader, which is compiled with each solution,": document.findall(
            ".//resources/file/assets/asset[@name='solution']"
        ),
        "a scorer": document.findall(".//assets/scorer"),
        "running a solution twice (run-count)": [
            judging for judging in document.iter("judging") if judging.get("run-count", "1") != "1"
        ],
        "a checker whose type is not testlib": [
            found for found in document.iter("checker") if found.get("type", "testlib") != "testlib"
        ],
    }
    for feature, found in features.items():
        if found:
            raise JudgeError(f"{shown(description)}: {feature} is not supported. Use Polygon.")


def _testset(document: Element, description: Path) -> tuple[Element | None, tuple[str, ...]]:
    """The one that is judged, and a note on the others."""
    testsets = document.findall(".//judging/testset[input-path-pattern]")
    named = [testset for testset in testsets if testset.get("name") == "tests"]
    if len(testsets) > 1 and not named:
        raise JudgeError(
            f"{shown(description)}: several testsets, of which none is called 'tests', are not "
            "supported. Give that name to the one to judge."
        )
    chosen = next(iter(named or testsets), None)
    others = ", ".join(testset.get("name", "") for testset in testsets if testset is not chosen)
    return chosen, (f"only the testset 'tests' is judged, and not {others}",) if others else ()


def _settings(document: Element, testset: Element, description: Path) -> Settings:
    def programs(tag: str) -> tuple[Path, ...]:
        sources = document.iterfind(f".//{tag}/source[@path]")
        return tuple(path_in(description, source.attrib["path"]) for source in sources)

    def limit(key: str, unit: int) -> float:
        tag = key.replace("_", "-")
        text = testset.findtext(f".//{tag}")
        value = getattr(Settings, key) if text is None else number(text, tag, description) / unit
        wanted, accepts = SCHEMA[key]
        if not accepts(value):
            raise JudgeError(f"{shown(description)}: {tag} must come to {wanted}. Correct it.")
        return float(value)

    def file_name(key: str) -> str | None:
        judging = document.find(".//judging")
        name = "" if judging is None else judging.get(key.replace("_", "-"), "")
        if name in _STREAMS or interactors:
            return None
        wanted, accepts = SCHEMA[key]
        if not accepts(name):
            raise JudgeError(f"{shown(description)}: '{name}' must be {wanted}. Correct it.")
        return name

    interactors = programs("interactor")
    return Settings(
        time_limit=limit("time_limit", 1000),
        memory_limit=round(limit("memory_limit", 1 << 20)),
        checkers=programs("checker"),
        interactor=next(iter(interactors), None),
        validators=programs("validator"),
        input_file=file_name("input_file"),
        output_file=file_name("output_file"),
    )


def _place_of(test: Test, testset: Element) -> tuple[str, ...]:
    """The options by which testlib tells a helper which test it is given."""
    group = ("--group", test.group) if test.group else ()
    return "--testset", testset.get("name", "tests"), *group


def _ungenerated(
    problem: Problem, tests: list[Test], cases: tuple[Case, ...], root: Path
) -> list[str]:
    by_input = {case.input: case for case in cases}
    # An interactor's checker is given the answer too.
    needs_answers = problem.needs_answers or bool(problem.settings.checkers)
    for test in tests:
        case = by_input.get(str(test.input))
        if case and (case.answer or not needs_answers):
            continue
        if test.input.exists() and (case is None or test.answer.exists()):
            return [f"{shown(test.input)}: tests cannot be named this way. Use tests/%02d and .a."]
        missing = test.answer if case else test.input
        return [
            f"{shown(missing)} is missing: the tests have not been generated. "
            f"Run doall.sh in {shown(root)}, or download the full package for Linux."
        ]
    return []
