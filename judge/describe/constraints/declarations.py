"""The rules that declare strings, grids and reals."""

from judge.describe.constraints.findings import Finding, Real, Text
from judge.describe.drawn.variables import Variable, Variables
from judge.describe.spelling import alphabet, one_of, quoted
from judge.describe.words import likely_alphabet


def declarations(variables: Variables, findings: list[Finding]) -> list[str]:
    rules = []
    for variable in variables:
        own = [f for f in findings if isinstance(f, Text | Real) and f.variable is variable]
        decimals = [finding.decimals for finding in own if isinstance(finding, Real)]
        if decimals:
            rules.append(f"real({variable.name}, {decimals[0]})")
        elif variable.is_text or own:
            rules += _string(variable, [finding for finding in own if isinstance(finding, Text)])
        elif not variable.looks_integer:
            most = max(len(word.partition(".")[2]) for word in variable.seen)
            rules.append(f"~ real({variable.name}, {most})")
    return rules


def _string(variable: Variable, facts: list[Text]) -> list[str]:
    name = variable.name
    choices = next((fact.choices for fact in facts if fact.choices), ())
    characters = next((fact.alphabet for fact in facts if fact.alphabet and not fact.is_guess), "")
    once = "".join(fact.once for fact in facts)
    at_least_once = "".join(fact.at_least_once for fact in facts)
    all_lengths: list[tuple[str, ...]] = [(variable.width,)] if variable.width else []
    all_lengths += [fact.lengths for fact in facts if fact.lengths]
    lengths, *others = list(dict.fromkeys(all_lengths)) or [()]
    rules = [_length_rule(name, other) for other in others]
    is_grid = len(variable.scope) == 1 and not variable.is_array and not variable.tags
    is_grid &= len(lengths) == 1 and lengths != ("1",)
    if is_grid and set(characters) - set(once):
        options = {"once": once, "at_least_once": at_least_once, "wall": "#" * ("#" in characters)}
        keywords = [f", {key}={alphabet(cells)}" for key, cells in options.items() if cells]
        return [f"grid({name}, {lengths[0]}, {alphabet(characters)}{''.join(keywords)})", *rules]
    rules += [f"sum(count({name}, {quoted(cell)})) == 1" for cell in once]
    rules += [f"sum(count({name}, {quoted(cell)})) >= 1" for cell in at_least_once]
    if choices and not variable.width:
        return [one_of(name, map(quoted, choices)), *rules]
    characters = characters or "".join(choices)
    if characters:
        return [f"string({', '.join([name, alphabet(characters), *lengths])})", *rules]
    rules += [_length_rule(name, lengths)] if lengths else []
    likely = likely_alphabet([*variable.seen, *(fact.alphabet for fact in facts)])
    return [f"~ string({name}, {alphabet(likely)})", *rules]


def _length_rule(name: str, lengths: tuple[str, ...]) -> str:
    if len(lengths) == 1:
        return f"len({name}) == {lengths[0]}"
    return f"{lengths[0]} <= len({name}) <= {lengths[1]}"
