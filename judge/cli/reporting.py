"""What `run`, `verify` and `report` share: the baseline, the reports, and watching."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from judge.config_file import in_ci
from judge.errors import JudgeError, describe_error, shown
from judge.grading.options import Options
from judge.grading.session import Session
from judge.report.outputs import Outputs
from judge.report.screen import Screen
from judge.report.terminal import TerminalReport
from judge.results.baseline import require_complete
from judge.results.events import Event
from judge.results.records import RunResult
from judge.suite.whole_run import NOTHING_JUDGED, Interrupted, judge_paths
lazy from judge.report.summary import ProgressLog
lazy from judge.results.saved import read_result
lazy from judge.suite import watching
lazy from judge.suite.submitted.judging import judge_submission


def with_baseline(options: Options, outputs: Outputs, baseline: Path | None) -> Options:
    """Also checks the reports' destinations, which must spare the baseline."""
    outputs.check(baseline)
    if baseline is None:
        if options.reuse:
            raise JudgeError("--reuse takes its results from a baseline. Add --baseline FILE.")
        return options
    saved = read_result(baseline)
    require_complete(saved, shown(baseline))
    return replace(options, baseline=saved)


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
    is_recorded = _is_recorded(options, outputs)
    with Screen(on_stderr=bool(outputs.on_stdout)) as screen:
        report = TerminalReport(
            screen, verifying=verifying, verbose=options.verbose, shows_stderr=watch
        )
        emit = _with_log(report, screen) if verifying else report

        def new_session() -> Session:
            return Session(options, emit, verifying=verifying)

        def judge(
            session: Session, paths: Sequence[Path], first: Collection[str] = ()
        ) -> RunResult:
            work = partial(
                judge_paths,
                session,
                paths,
                is_recorded=is_recorded,
                first=first,
                replays=not verifying,
            )
            return _reported(work, report, outputs, screen)

        if watch:
            watching.watch(new_session, paths, judge, screen.clear, outputs.files, follow)
        with new_session() as session:
            return judge(session, paths).exit_code


def judge_submission_and_report(
    ref: str, paths: Sequence[Path], options: Options, outputs: Outputs
) -> int:
    is_recorded = _is_recorded(options, outputs)
    with Screen(on_stderr=bool(outputs.on_stdout)) as screen:
        report = TerminalReport(screen, verifying=True, verbose=options.verbose)
        emit = _with_log(report, screen)
        work = partial(judge_submission, ref, paths, options, emit, is_recorded=is_recorded)
        return _reported(work, report, outputs, screen).exit_code


def _reported(
    work: Callable[[], RunResult], report: TerminalReport, outputs: Outputs, screen: Screen
) -> RunResult:
    """An error or a signal goes into the reports too."""
    try:
        run = work()
    except (JudgeError, OSError) as error:
        run = RunResult((), (describe_error(error),))
    except KeyboardInterrupt as signal:
        run = signal.run if isinstance(signal, Interrupted) else NOTHING_JUDGED
        if len(run.results) > 1 or outputs != Outputs():
            _publish(run, report, outputs, screen)
        raise
    _publish(run, report, outputs, screen)
    return run


def _publish(run: RunResult, report: TerminalReport, outputs: Outputs, screen: Screen) -> None:
    try:
        report.finish(run)
    finally:
        try:
            outputs.write(run, screen)
        except KeyboardInterrupt:
            if outputs.files:  # They are written all or nothing, and are worth a second try.
                outputs.write(run, screen)
            raise


def _is_recorded(options: Options, outputs: Outputs) -> bool:
    return bool(outputs.json or outputs.csv or options.baseline)


def _with_log(report: TerminalReport, screen: Screen) -> Callable[[Event], None]:
    if screen.is_terminal or not in_ci():
        return report
    return ProgressLog(screen, report)
