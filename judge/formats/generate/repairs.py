"""Meeting a rule by writing what it asks for, as in `S[y][x] == "."` or `A == A[i][j]`."""

from judge.formats.evaluator import enclosing_runs, evaluate_in, failures, picked_places, spread
from judge.formats.generate.plan import Plan
from judge.formats.model import Column, Expr, Scope, Values


def repair(plan: Plan, check: Expr, values: Values, *, sets_names: bool = False) -> bool:
    """Return whether anything was written. Columns are replaced, never changed in place."""
    body = check.args[0] if check.op == "if" else check
    if body.op not in ("==", "!=") or (body.op == "!=" and body.args[0].op != "character"):
        return False
    target, source = sorted(body.args, key=lambda side: side.op not in ("index", "character"))
    if sets_names and target.op != "name" and source.op == "name":
        target, source = source, target
    holder = target.args[0] if target.op == "character" else target
    is_writable = target.op in ("index", "character") or (sets_names and target.op == "name")
    if not is_writable or holder.op not in ("name", "index") or holder.value not in plan.steps:
        return False
    step = plan.steps[holder.value]
    broken = list(failures(check, values))
    if not broken or step.is_size or step.type == "real":
        return False
    places = _places(holder, check.scope, values)
    wanted = evaluate_in(source, check.scope, values)
    positions = evaluate_in(target.args[1], check.scope, values) if holder is not target else []
    column = list(values.columns[step.name])
    is_mirror = step.name in source.names()
    for run in broken:
        place, value = places[run], wanted[run]
        if not isinstance(place, int) or type(value) is not type(column[place]):
            continue
        if positions:
            if body.op == "!=":
                value = step.alphabet.replace(value, "")[:1] or value
            column[place] = _with_character(column[place], positions[run], value)
        elif not is_mirror or place > run:  # Of two that mirror each other, only one may change.
            column[place] = value
    values.columns[step.name] = column
    return True


def _places(holder: Expr, scope: Scope, values: Values) -> Column:
    if holder.op == "index":
        return spread(picked_places(holder, values), holder.scope, scope, values)
    return enclosing_runs(holder.scope, scope, values)


def _with_character(text: str, position: object, character: str) -> str:
    if not isinstance(position, int) or not 1 <= position <= len(text) or len(character) != 1:
        return text
    return text[: position - 1] + character + text[position:]
