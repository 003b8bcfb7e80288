"""Progress where there is no terminal to animate: a line for each solution, as it ends."""

from collections.abc import Callable

from judge.report.screen import Screen
from judge.report.tables import outcome
from judge.results.events import Event, Planned, Status
from judge.results.records import SolutionResult


class ProgressLog:
    """Prints its lines, and passes each event on."""

    def __init__(self, screen: Screen, pass_on: Callable[[Event], None]) -> None:
        self._screen, self._pass_on = screen, pass_on
        self._done = self._total = 0

    def __call__(self, event: Event) -> None:
        self._pass_on(event)
        if isinstance(event, Planned):
            self._done, self._total = 0, event.solutions
        elif isinstance(event, Status) and not event.lasting:
            self._screen.print([event.text])
        elif isinstance(event, SolutionResult):
            self._done += 1
            count = f"[{self._done}/{self._total}]"
            self._screen.print([f"{count} {event.solution}: " + outcome(event) + _remark(event)])


def _remark(result: SolutionResult) -> str:
    """Whether a failure is excused is known only at the end, so no line here says FAIL."""
    remarks = []
    if result.expectation.label != "AC":
        remarks.append(f"wanted {result.expectation.label}")
    if result.reused:
        remarks.append("reused")
    return f" ({', '.join(remarks)})" if remarks else ""
