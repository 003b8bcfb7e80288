"""Splitting a run between machines, and putting its results together again."""

from collections.abc import Sequence
from dataclasses import replace

from judge.errors import JudgeError
from judge.results.records import RunResult, SolutionResult


def share_of(
    case_indexes: Sequence[int], solution_number: int, shard: tuple[int, int]
) -> Sequence[int]:
    """Cases are dealt in turn. The deal shifts by solution, to spread each slow case around.

    Of five cases, shard 1/2 gets 0, 2 and 4 for the first solution, and 1 and 3 for the second.
    """
    number, count = shard
    return case_indexes[(number - 1 + solution_number) % count :: count]


def merge(runs: Sequence[tuple[str, RunResult]]) -> RunResult:
    """The whole run from its shards, or several whole runs as one. Each has its file name."""
    _require_every_shard_once(runs)
    parts: dict[str, list[SolutionResult]] = {}
    for name, run in runs:
        for result in run.results:
            if run.shard is None and result.solution in parts:
                raise JudgeError(f"{name}: {result.solution} is in two results. Leave one out.")
            parts.setdefault(result.solution, []).append(result)
    results = [_joined(pieces) for pieces in parts.values()]
    if any(run.shard for _, run in runs):
        results.sort(key=lambda result: result.index)
    errors = dict.fromkeys(error for _, run in runs for error in run.errors)
    if not (results or errors):
        raise JudgeError(f"{runs[0][0]}: no solution was judged. Pass the result of a real run.")
    changes = runs[0][1].changes if len(runs) == 1 else None
    incomplete = any(run.incomplete for _, run in runs)
    unjudged = tuple(dict.fromkeys(item for _, run in runs for item in run.unjudged))
    return RunResult(
        tuple(results),
        tuple(errors),
        changes=changes,
        incomplete=incomplete,
        unjudged=unjudged,
    )


def _require_every_shard_once(runs: Sequence[tuple[str, RunResult]]) -> None:
    # An interrupted shard does not say what its work was. The merged run fails in any case.
    first_name, first = min(runs, key=lambda named: named[1].incomplete)
    count = first.shard and first.shard[1]
    seen: dict[int, str] = {}
    for name, run in runs:
        is_other_work = run.work != first.work and not run.incomplete
        if (run.shard and run.shard[1]) != count or is_other_work:
            raise JudgeError(
                f"{name} and {first_name} are not shards of one run. "
                "Run every shard on the same files, with the same options, tools and N."
            )
        if run.shard and run.shard[0] in seen:
            raise JudgeError(
                f"{name} and {seen[run.shard[0]]} are both shard {run.shard[0]}/{count}. "
                "Leave one out."
            )
        seen[run.shard[0] if run.shard else 0] = name
    for number in range(1, (count or 0) + 1):
        if number not in seen:
            raise JudgeError(f"shard {number}/{count} is missing. Pass its result too.")


def _joined(pieces: list[SolutionResult]) -> SolutionResult:
    if len(pieces) == 1:
        return pieces[0]
    cases = sorted((case for piece in pieces for case in piece.cases), key=lambda case: case.index)
    is_excused = all(piece.ok for piece in pieces) and any(piece.excused for piece in pieces)
    compile_error = next(filter(None, (piece.compile_error for piece in pieces)), "")
    is_one_version = len({piece.fingerprint for piece in pieces}) == 1
    return replace(
        pieces[0],
        cases=tuple(cases),
        compile_error=compile_error,
        excused=is_excused,
        fingerprint=pieces[0].fingerprint if is_one_version else "",
        reused=all(piece.reused for piece in pieces),
    )
