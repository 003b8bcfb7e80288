"""What `run`, `verify` and `report` share: the baseline, the reports, and watching."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError, describe_error
from judge.grading.options import Options
from judge.grading.session import Session
from judge.report.outputs import Outputs
from judge.report.screen import Screen
from judge.report.terminal import TerminalReport
from judge.results.records import RunResult
from judge.suite.whole_run import judge_paths


def with_baseline(options: Options, outputs: Outputs, baseline: Path | None) -> Options:
    """Also checks the reports' destinations, which must spare the baseline."""
    outputs.check(baseline)
    if baseline is None:
        return options
    from judge.results.saved import read_result

    return replace(options, baseline=read_result(baseline))


def judge_and_report(
    paths: Sequence[Path],
    options: Options,
    outputs: Outputs,
    *,
    verifying: bool,
    watch: bool,
    follow: Path | None = None,
) -> int:
    """With `follow`, watching judges whichever solution is saved in that folder."""
    is_recorded = bool(outputs.json or options.baseline)
    with Screen(on_stderr=bool(outputs.on_stdout)) as screen:
        report = TerminalReport(
            screen, verifying=verifying, verbose=options.verbose, shows_stderr=watch
        )

        def new_session() -> Session:
            return Session(options, report, verifying=verifying)

        def judge(
            session: Session, paths: Sequence[Path], first: Collection[str] = ()
        ) -> RunResult:
            try:
                run = judge_paths(
                    session, paths, is_recorded=is_recorded, first=first, replays=not verifying
                )
            except (JudgeError, OSError) as error:
                # It goes into the reports too, so that no earlier, passing one is left in place.
                run = RunResult((), (describe_error(error),))
            try:
                report.finish(run)
            finally:
                outputs.write(run, screen)
            return run

        if watch:
            from judge.suite import watching

            watching.watch(new_session, paths, judge, screen.clear, outputs.files, follow)
        with new_session() as session:
            return judge(session, paths).exit_code
