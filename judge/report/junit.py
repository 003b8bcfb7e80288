"""JUnit XML, in the shape that GitLab, Jenkins and the GitHub reporters all take."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judge.report.failure import explain, explain_surprise, rerun_line
from judge.report.text import Line, plain, split_lines, visible
from judge.results.records import CaseResult, RunResult, SolutionResult

_WIDTH, _HEIGHT = 120, 40


def to_junit(run: RunResult) -> str:
    root = Element("testsuites", name="judge")
    classes: Counter[str] = Counter()
    for result in run.results:
        # Readers split a class name at its dots, and drop tests whose names repeat.
        classname = visible(result.solution).replace(".", "_")
        classes[classname] += 1
        if classes[classname] > 1:
            classname += f" ({classes[classname]})"
        root.append(_suite(result, classname))
    if run.errors:
        suite = SubElement(root, "testsuite", name="judge")
        for number, error in enumerate(run.errors, 1):
            test = SubElement(
                suite, "testcase", classname="judge", name=f"error {number}", time="0"
            )
            _outcome(test, "error", "JE", split_lines(error))
    for parent in (*root, root):
        tests = list(parent.iter("testcase"))
        parent.set("tests", str(len(tests)))
        parent.set("time", f"{sum(float(test.attrib['time']) for test in tests):.3f}")
        for tag, total in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
            parent.set(total, str(sum(test.find(tag) is not None for test in tests)))
    indent(root)
    # Printed to a CI log, these would be obeyed as commands.
    body = tostring(root, "unicode").replace("##", "#&#35;").replace("::", ":&#58;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _suite(result: SolutionResult, classname: str) -> Element:
    suite = Element("testsuite", name=visible(result.solution))

    def test(name: str, milliseconds: float) -> Element:
        seconds = f"{milliseconds / 1000:.3f}"
        attributes = {"classname": classname, "name": name, "file": visible(result.solution)}
        return SubElement(suite, "testcase", attributes, time=seconds)

    for case in result.cases:
        _mark(test(visible(case.name), case.cpu_ms), result, case)
    if not result.ok and not result.unexpected and result.verdict != "SKIP":
        lines = explain_surprise(result, _WIDTH, _HEIGHT)
        _outcome(test("(the solution as a whole)", 0), "failure", result.verdict, lines)
    return suite


def _mark(test: Element, result: SolutionResult, case: CaseResult) -> None:
    if case.verdict == "SKIP":
        SubElement(test, "skipped", message="not run")
    elif case.failed and not result.expectation.permits(case):
        lines = [*explain(case, _WIDTH, _HEIGHT), rerun_line(result, case)]
        if result.excused:
            SubElement(test, "skipped", message=f"{case.verdict}, as in the baseline")
        else:
            _outcome(test, "error" if case.verdict == "JE" else "failure", case.verdict, lines)


def _outcome(test: Element, tag: str, kind: str, lines: list[Line]) -> None:
    """Readers show either the message or the body, so the body repeats the message."""
    body = plain(lines)
    SubElement(test, tag, type=str(kind), message=body.partition("\n")[0]).text = body
