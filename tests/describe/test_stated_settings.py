"""A setting comes only from a sentence about judging, and is shown beside it."""

import tomllib

import pytest
from workspace import SUM_CASES
from written_statements import markdown

from judge.describe.statement import read_statement

ABSOLUTE = "Your answer is accepted if the absolute error is at most 0.01."
SEVERAL = "If there are several answers, print any of them."


def settings_of(text):
    return {setting.key: setting.value for setting in read_statement(text).settings}


def stored(space, problem="sum"):
    table = tomllib.loads(space.read(f"cases/{problem}/problem.toml"))
    return {key: value for key, value in table.items() if key != "format"}


def test_a_tax_rate_is_no_tolerance(space):
    story = "The items have different prices. The tax rate is $0.1$. Find the price with tax."
    space.judge("describe", "sum", "-", stdin=markdown("N", samples=["1"], story=story))
    assert stored(space) == {}


def test_an_absolute_error_is_not_relative_and_is_shown_beside_its_sentence(space):
    statement = markdown("N", samples=["1"], output=f"Print half of it. {ABSOLUTE}")
    printed = space.judge("describe", "sum", "-", stdin=statement).text
    assert stored(space) == {"absolute_tolerance": 0.01}
    assert f"absolute_tolerance = 0.01 # {ABSOLUTE}" in " ".join(printed.split())


@pytest.mark.parametrize(
    ("output", "settings"),
    [
        ("A relative error of 0.2 percent is allowed.", {"relative_tolerance": 0.002}),
        (r"A relative error of 0.2\% is allowed.", {"relative_tolerance": 0.002}),
        ("Do not assume that the judge ignores case.", {}),
        ("Ties can be broken arbitrarily.", {"several_answers": True}),
        ("An absolute or relative error of up to $10^{-6}$ is fine.", {"tolerance": 1e-6}),
        ("The relative or absolute error must not exceed 10⁻⁶.", {"tolerance": 1e-6}),
        ("The absolute or relative error must be at most 10-9.", {"tolerance": 1e-9}),
        ("Print it with an absolute/relative error below 1E-4.", {"tolerance": 1e-4}),
        ("A relative error of 0.000001 is allowed.", {"relative_tolerance": 1e-6}),
        ("Answers within 1% of the correct value are accepted.", {"relative_tolerance": 0.01}),
        (r"An error of $5 \times 10^{-7}$ is tolerated.", {"absolute_tolerance": 5e-7}),
        ("It may differ from the correct answer by 0.005.", {"absolute_tolerance": 0.005}),
        ("Your answer must be accurate to 6 decimal places.", {"absolute_tolerance": 1e-6}),
        (
            "An absolute error of 10^(-3) or a relative error of 1e-9 is accepted.",
            {"absolute_tolerance": 1e-3, "relative_tolerance": 1e-9},
        ),
        ("絶対誤差が $10^{-9}$ 以下なら正解です。", {"absolute_tolerance": 1e-9}),
        ("絶対誤差または相対誤差が ０．００１ 以下なら正解です。", {"tolerance": 1e-3}),
        ("Print the number of scales whose absolute error is at most 0.1.", {}),
        ("Print Yes if the two lengths differ by at most 0.01.", {}),
        ("Print Yes if the error is acceptable, that is, at most 0.01.", {}),
        ("誤差が 0.1 以下である時計の個数を出力せよ。", {}),
        ("It is guaranteed that the correct answer is within 0.5 of an integer.", {}),
        ("Print the error of the scale, with a precision of 0.01.", {}),
        ("A rod is accepted by the inspector if its error is at most 0.1.", {}),
        ("Print it to within 0.001.", {"absolute_tolerance": 1e-3}),
        ("Print YES or NO (case insensitive).", {"ignore_case": True}),
        ("Print one possible sequence.", {"several_answers": True}),
        ("Print it rounded to exactly 2 decimal places.", {}),
        ("Print the answer modulo $10^9+7$.", {}),
        ("The checker is case-insensitive.", {"ignore_case": True}),
        ("You may print each letter in any case.", {"ignore_case": True}),
        ("出力の大文字と小文字は区別されません。", {"ignore_case": True}),
        ("The judge is not case-insensitive.", {}),
        ("Print the number of names. Names are case-insensitive.", {}),
        ("Print Yes if the words are equal (case-insensitive).", {}),
        ("大文字と小文字を区別しないとき、一致する単語の個数を出力せよ。", {}),
        (SEVERAL, {"several_answers": True}),
        ("Any valid arrangement will be accepted.", {"several_answers": True}),
        ("The edges may be printed in any order.", {"several_answers": True}),
        ("Print any one of the shortest paths.", {"several_answers": True}),
        ("答えが複数あるときは、どれを出力してもよい。", {"several_answers": True}),
        ("If there are several answers, print the lexicographically smallest.", {}),
        ("There may be multiple solutions. Print the one with the least sum.", {}),
        ("If there are multiple solutions, print `Ambiguous`.", {}),
        ("Print -1 if any of them is broken.", {}),
        ("Print either `Yes` or `No`.", {}),
        ("Do not print any extra spaces.", {}),
        ("Print the least cost of visiting the towns in any order.", {}),
        ("答えが複数あるときは、辞書順で最小のものを出力せよ。", {}),
        ("Any answer with an absolute error below 0.1 is accepted.", {"absolute_tolerance": 0.1}),
    ],
)
def test_what_the_output_section_sets(output, settings):
    assert settings_of(markdown("N", output=output)) == settings


@pytest.mark.parametrize(
    ("story", "settings"),
    [
        ("A scale is correct if its absolute error is at most 0.01.", {}),
        ("The judge of the fair is case-insensitive about names.", {}),
        ("Your answer to the quiz is accepted if it is within 0.1 of the true value.", {}),
        ("The answer of a student is considered correct if the error is at most 0.5.", {}),
        ("The answers are case-insensitive. Count the correct ones.", {}),
        ("The printer can print any page. Give one page to each child.", {}),
        ("Find a path that satisfies all of these.", {"several_answers": True}),
        ("The exam has a time limit of 90 seconds.", {}),
        ("He may take any of them. Find the largest sum.", {}),
        (ABSOLUTE, {"absolute_tolerance": 0.01}),
        ("Find one such sequence.", {"several_answers": True}),
        ("The time limit for this problem is 4 seconds.", {"time_limit": 4}),
    ],
)
def test_what_the_story_sets(story, settings):
    assert settings_of(markdown("N", story=story)) == settings


@pytest.mark.parametrize(
    ("header", "seconds", "mebibytes"),
    [
        ("Time limit: 2,500 ms\n\nMemory limit: 1.5 GB", 2.5, 1536),
        ("time limit per test2 seconds\nmemory limit per test256 megabytes", 2, 256),
        ("### Time limit\n\n1 minute\n\n### Memory limit\n\n65536 KiB", 60, 64),
        ("Stack memory limit: 8 MB / Memory limit: 512 MB / Time limit: 1 s", 1, 512),
        ("Time: 500 milliseconds, Memory: 64M", 0.5, 64),
        ("実行時間制限：２秒 / メモリ制限：１０２４ＭＢ", 2, 1024),
    ],
)
def test_limits_in_any_unit(header, seconds, mebibytes):
    settings = settings_of(f"{header}\n\n{markdown('N')}")
    assert settings == {"time_limit": seconds, "memory_limit": mebibytes}


def test_a_limit_among_the_constraints_is_no_rule():
    statement = read_statement(markdown("N", ["Time limit: 3 s"]))
    assert [(setting.key, setting.value) for setting in statement.settings] == [("time_limit", 3)]
    assert statement.format == "N\n"


@pytest.mark.parametrize(
    ("header", "output"),
    [
        ("Time limit: a blink", ""),
        ("Time limit: 1,5 s", ""),
        ("Time limit: 1 min 30 s", ""),
        ("Memory limit: 256", ""),
        ("", "The relative error must be below 0.01; the absolute error is ignored."),
        ("", "Print it to within half a percent of the true value."),
        ("Time limit: 9 s for Python, 1 s for C++", ""),
        ("", "An absolute error of 0.5 cm is accepted."),
        ("", "An absolute error of 0.01 / N is accepted."),
        ("", "Your answer may differ from ours by one thousandth."),
        ("Sum (2 seconds)", ""),
        ("", "Even an error of 0.01 is rejected."),
        ("", "Your answer is accepted if its absolute error (not relative) is at most 0.01."),
        ("", "The output is compared with eps = 0.001."),
        ("", "Letter case does not matter."),
        ("", "A small rounding error is accepted."),
        ("", "An absolute error of 2 is accepted."),
        ("", "The absolute error must be below 0.1 and the relative error below 0.01."),
        ("", "Print at least 6 digits after the decimal point."),
    ],
)
def test_a_limit_that_is_not_understood_is_named(header, output):
    statement = read_statement(f"{header}\n\n{markdown('N', output=output)}")
    assert statement.settings == ()
    assert [doubt.sentence for doubt in statement.doubts] == [header or output]


def test_an_error_of_the_input_is_a_constraint():
    constraint = "Each reading differs from the true value by at most 0.1."
    statement = read_statement(markdown("N", [constraint]))
    assert (statement.format, statement.settings) == (f"N\n\n? {constraint}\n", ())


def test_the_command_names_it(space):
    printed = space.judge("describe", "sum", "-", stdin=f"Time limit: soon\n\n{markdown('N')}").text
    advice = "If it says how solutions are judged, set time_limit"
    assert f'Not understood: "Time limit: soon" {advice}' in " ".join(printed.split())


def test_a_problem_with_cases_learns_of_several_answers_but_is_not_loosened(space):
    statement = markdown("A B", output=f"{ABSOLUTE} {SEVERAL}")
    printed = space.write(SUM_CASES).judge("describe", "sum", "-", stdin=statement).text
    assert stored(space) == {"several_answers": True}
    assert "`absolute_tolerance = 0.01`" in printed


def test_a_checker_makes_several_answers_no_news(space):
    files = {"cases/sum/problem.toml": 'checker = "c.py"\n', "cases/sum/c.py": ""}
    space.write(files).judge("describe", "sum", "-", stdin=markdown("A B", output=SEVERAL))
    assert stored(space) == {"checker": "c.py"}


def test_a_stated_error_replaces_the_one_that_a_new_problem_had(space):
    space.write({"cases/sum/problem.toml": "tolerance = 0.1\n"})
    space.judge("describe", "sum", "-", stdin=markdown("A B", output=ABSOLUTE))
    assert stored(space) == {"absolute_tolerance": 0.01}


@pytest.mark.parametrize("rest", [" (4 sec for Python)", ", Java: 4 sec"])
def test_another_languages_limit_is_quoted(rest):
    statement = read_statement(f"Time Limit: 2 sec{rest}\n\n" + markdown("N"))
    assert [setting.line for setting in statement.settings] == ["time_limit = 2.0"]
    assert [doubt.sentence for doubt in statement.doubts] == [f"Time Limit: 2 sec{rest}"]
