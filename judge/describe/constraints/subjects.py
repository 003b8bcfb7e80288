"""What a description says of its subjects, as numbers or as strings."""

import re
from itertools import combinations

from judge.describe.constraints.comparisons import is_every_character, read_comparisons
from judge.describe.constraints.descriptions import Description, bounded, split_literals
from judge.describe.constraints.distinctness import distinct_rule
from judge.describe.constraints.findings import Finding, Real, Text, Unchecked
from judge.describe.constraints.translation import EACH, Context, Translator
from judge.describe.drawn.formulas import Node, Unreadable
from judge.describe.drawn.variables import Variable
from judge.describe.spelling import one_of, quoted

_TEMPLATES = {
    "non-negative": "{} >= 0",
    "positive": "{} >= 1",
    "prime": "prime({})",
    "odd": "{} % 2 == 1",
    "even": "{} % 2 == 0",
    "increasing": "increasing({})",
    "nondecreasing": "nondecreasing({})",
}


def describe_subjects(
    subjects: list[Node], description: Description, context: Context, of_characters: bool
) -> list[Finding]:
    findings: list[Finding] = [] if description.is_complete else [Unchecked()]
    if description.has("distinct"):
        findings += _distinct(subjects, context, description.says_each)
    for meaning, parts in description.found:
        if meaning == "formula":
            findings += read_comparisons(parts["formula"], [], context)
    for subject in subjects:
        if subject.kind == "tuple":
            if [meaning for meaning, _ in description.found] not in ([], ["distinct"]):
                raise Unreadable
            continue
        if subject.kind != "name":
            text = Translator(context, [subject]).expression(subject)
            findings += _about_number(text, None, description)
            continue
        for variable in context.all_meant_by(subject):
            each = of_characters or is_every_character(subject, context)
            is_whole = each or all(
                index == EACH or context.variables.is_free_index(index) or index in variable.indices
                for index in subject.parts
            )
            if not is_whole:
                findings += _about_one(subject, variable, description, context)
            elif _is_about_text(variable, description):
                findings += _about_text(variable, description, each)
            else:
                findings += _about_number(variable.name, variable, description)
    return findings


def _distinct(subjects: list[Node], context: Context, each_alone: bool) -> list[Finding]:
    groups = [subject.parts if subject.kind == "tuple" else (subject,) for subject in subjects]
    meant = [[v for node in group for v in context.all_meant_by(node)] for group in groups]
    variables = [variable for group in meant for variable in group]
    if len(groups) == 1:
        runs = [index for index in groups[0][0].parts if context.variables.is_free_index(index)]
        return [distinct_rule(variables, whole=EACH not in groups[0][0].parts or not runs)]
    is_listed_in_full = all(EACH in subject.parts for subject in subjects)
    if is_listed_in_full and not each_alone and all(len(v.scope) == 1 for v in variables):
        apart = [f"{a.name} not in {b.name}" for a, b in combinations(variables, 2)]
        return [*(distinct_rule([variable], whole=False) for variable in variables), *apart]
    if each_alone and all(variable.scope for variable in variables):
        return [distinct_rule(group, whole=False) for group in meant]
    if any(variable.scope for variable in variables) or len(variables) > len(groups):
        raise Unreadable  # each on its own, or all together?
    return [f"{a.name} != {b.name}" for a, b in combinations(variables, 2)]


def _is_about_text(variable: Variable, description: Description) -> bool:
    if variable.is_text or description.says_string:
        return True
    return not variable.is_array and (description.has("length") or description.says_made_of)


def _characters(description: Description) -> str:
    characters = description.characters
    for meaning, parts in description.found:
        is_digits = meaning == "range" and all(
            parts.get(key, "").isdigit() and len(parts[key]) == 1 for key in ("low", "high")
        )
        if meaning in ("digits", "span") or is_digits:
            characters += "".join(map(chr, range(ord(parts["low"]), ord(parts["high"]) + 1)))
    return characters


def _about_one(
    subject: Node, variable: Variable, description: Description, context: Context
) -> list[Finding]:
    """One value of an array, or one character of a string."""
    text = Translator(context, [subject]).expression(subject)
    if not variable.is_text:
        return _about_number(text, None, description)
    allowed = _characters(description)
    if description.has("unequal"):
        return [f"{text} != {quoted(description.found[0][1]['literals'].strip('`'))}"]
    if allowed:
        return [f"{text} in {quoted(allowed + ''.join(description.literals))}"]
    if description.found or not description.literals:
        raise Unreadable
    return [one_of(text, map(quoted, description.literals))]


def _about_number(name: str, variable: Variable | None, description: Description) -> list[Finding]:
    findings: list[Finding] = []
    for meaning, parts in description.found:
        if meaning in _TEMPLATES:
            findings.append(_TEMPLATES[meaning].format(name))
        elif meaning in ("range", "strict range", "digits", "span"):
            findings.append(bounded(name, parts, "<" if meaning == "strict range" else "<="))
        elif meaning in ("multiple", "no multiple"):
            sign = "==" if meaning == "multiple" else "!="
            findings.append(f"({name}) % ({parts['exact']}) {sign} 0")
        elif meaning == "permutation" and variable:
            whole = f"all({name})" if len(variable.scope) > 1 else name
            if parts["low"] == "1":
                findings.append(f"permutation({whole})")
            else:
                findings += [bounded(name, parts), f"distinct({whole})"]
        elif meaning == "decimals" and variable:
            findings.append(Real(variable, int(parts["exact"])))
        elif meaning == "length" and variable and parts == {"exact": variable.scope[-1]}:
            continue
        elif meaning not in ("distinct", "formula"):
            raise Unreadable
    findings = [
        re.sub(r"(?<!\w)\((\w+)\)", r"\1", f) if isinstance(f, str) else f for f in findings
    ]
    if description.characters:
        findings.append(f"0 <= {name} <= 9")
    if not all(re.fullmatch(r"-?\d+", literal) for literal in description.literals):
        raise Unreadable
    if description.literals and description.says_choice and findings:
        if description.has("multiple") or description.has("no multiple"):
            raise Unreadable  # In "a multiple of 3 or 4", the 4 is no value.
        return [" or ".join([*map(str, findings), one_of(name, description.literals)])]
    return [*findings, one_of(name, description.literals)] if description.literals else findings


def _about_text(variable: Variable, description: Description, of_characters: bool) -> list[Finding]:
    name = variable.name
    characters, literals = _characters(description), list(description.literals)
    findings: list[Finding] = [Text(variable)]
    for meaning, parts in description.found:
        listed = split_literals(parts.get("literals", ""), False, allows_words=True)[0]
        if meaning == "length" and "exact" in parts:
            findings.append(Text(variable, lengths=(parts["exact"],)))
        elif meaning == "length" and "high" in parts:
            findings.append(Text(variable, lengths=(parts.get("low", "1"), parts["high"])))
        elif meaning == "length" and parts["low"] != "1":
            findings.append(bounded(f"len({name})", parts))
        elif meaning == "count":
            findings += [bounded(f"count({name}, {quoted(word)})", parts) for word in listed]
            literals += listed if description.says_made_of else []
        elif meaning == "no leading":
            findings.append(f"{name}[1] != {quoted(parts['literals'].strip('`'))}")
        elif meaning == "ending":
            findings.append(" or ".join(_ends_with(name, word) for word in listed))
        elif meaning == "anagram":
            findings += _anagram(variable, "".join(listed))
        elif meaning == "each once":
            counted = characters + "".join(literals)
            findings += [f"count({name}, {quoted(character)}) == 1" for character in counted]
        elif (
            meaning == "range" and not characters and ("high" in parts or "low" in parts)
        ) or meaning not in (
            "length",
            "non-empty",
            "digits",
            "span",
            "range",
            "distinct",
            "formula",
        ):
            raise Unreadable
    is_sequence = of_characters or description.says_string or description.says_made_of
    if not is_sequence and description.has("each once"):
        return findings
    if description.says_contains and not (description.says_made_of or description.has("each once")):
        if characters or (literals and description.says_choice):
            raise Unreadable
        if literals and description.says_string:  # only these, or each of these?
            return [*findings, Text(variable, "".join(literals)), Unchecked()]
        return [*findings, *(f"count({name}, {quoted(word)}) >= 1" for word in literals)]
    if literals and set(literals) <= set(characters):
        characters = ""  # as in "the lowercase letters a and b"
    if not is_sequence and literals and not characters:
        return [*findings, Text(variable, choices=tuple(literals))]
    if any(len(literal) > 1 for literal in literals):
        raise Unreadable
    if characters or literals:
        is_letter = not is_sequence and all(len(word) == 1 for word in variable.seen)
        lengths = ("1",) if is_letter and not description.has("length") else ()
        findings.append(Text(variable, characters + "".join(literals), lengths))
    return findings


def _ends_with(name: str, word: str) -> str:
    places = [f"len({name})-{n}".removesuffix("-0") for n in reversed(range(len(word)))]
    tests = [f"{name}[{place}] == {quoted(c)}" for place, c in zip(places, word, strict=True)]
    return " and ".join(tests)


def _anagram(variable: Variable, word: str) -> list[Finding]:
    if variable.is_array:
        return [Text(variable, choices=tuple(word)), f"distinct({variable.name})"]
    counts = [
        f"count({variable.name}, {quoted(c)}) == {word.count(c)}" for c in dict.fromkeys(word)
    ]
    return [Text(variable, word, (str(len(word)),)), *counts]
