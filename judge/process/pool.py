"""Running jobs on several workers while results come back in order."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from judge.process.folders import sweep
from judge.process.worker import Cancelled, Worker

# Results are handed over in batches: waking the reader for each would cost more than a run.
_HANDOVER_SECONDS = 0.04


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    def __init__(self, size: int | None = None) -> None:
        self.workers = [Worker() for _ in range(size or usable_cores())]
        sweep()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
        for worker in self.workers:
            worker.close()

    def cancel(self) -> None:
        for worker in self.workers:
            worker.cancel()

    @contextmanager
    def stream[Job, Result](
        self,
        work: Callable[[Worker, Job], Result],
        jobs: Iterable[Job],
        pause_at: Callable[[Job, Result], bool] = lambda job, result: False,
    ) -> Iterator[Stream[Job, Result]]:
        """Jobs are drawn one at a time, as workers come free.

        After a result that satisfies `pause_at`, no new job starts until the reader has dealt
        with it. Leaving early lets running jobs finish; leaving by an exception kills them.
        """
        stream = Stream(self.workers, work, iter(jobs), pause_at)
        try:
            stream.start()
            yield stream
            stream.close()
        except BaseException:
            self.cancel()
            stream.close()
            raise

    def map[Job, Result](
        self, work: Callable[[Worker, Job], Result], jobs: Iterable[Job]
    ) -> list[Result]:
        with self.stream(work, jobs) as stream:
            return [result for _, result in stream]


class Stream[Job, Result]:
    """Pairs of a job and its result, in the order of the jobs."""

    def __init__(
        self,
        workers: list[Worker],
        work: Callable[[Worker, Job], Result],
        jobs: Iterator[Job],
        pause_at: Callable[[Job, Result], bool],
    ) -> None:
        self._workers, self._work, self._jobs, self._pause_at = workers, work, jobs, pause_at
        self._changed = threading.Condition()
        self._finished: dict[int, tuple[Job, Result, bool]] = {}
        self._drawn = self._running = self._pauses = 0
        self._is_exhausted = False
        self._error: BaseException | None = None
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        for worker in self._workers:
            thread = threading.Thread(target=self._serve, args=[worker], daemon=True)
            thread.start()
            self._threads.append(thread)

    def close(self) -> None:
        with self._changed:
            self._is_exhausted = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def __iter__(self) -> Iterator[tuple[Job, Result]]:
        place = 0
        while True:
            with self._changed:
                while place not in self._finished:
                    if self._error:
                        raise self._error
                    if self._is_exhausted and place == self._drawn:
                        return
                    self._changed.wait(_HANDOVER_SECONDS)
                job, result, paused = self._finished.pop(place)
            yield job, result
            place += 1
            if paused:
                self._resume()

    @contextmanager
    def alone(self) -> Iterator[Worker]:
        """A worker for the reader's own use, with nothing running beside it."""
        with self._changed:
            self._pauses += 1
            self._changed.wait_for(lambda: not self._running)
        yield self._workers[0]
        self._resume()

    def _resume(self) -> None:
        with self._changed:
            self._pauses -= 1
            self._changed.notify_all()

    def _serve(self, worker: Worker) -> None:
        try:
            for place, job in iter(self._draw, None):
                result = self._work(worker, job)
                pause = self._pause_at(job, result)
                with self._changed:
                    self._finished[place] = job, result, pause
                    self._running -= 1
                    self._pauses += pause
                    if self._pauses or self._is_exhausted:
                        self._changed.notify_all()
        except (Exception, Cancelled) as error:
            with self._changed:
                self._error = self._error or error
                self._running = max(0, self._running - 1)
                self._is_exhausted = True
                self._changed.notify_all()

    def _draw(self) -> tuple[int, Job] | None:
        with self._changed:
            while self._pauses and not self._is_exhausted:
                self._changed.wait()
            try:
                for job in () if self._is_exhausted else self._jobs:
                    self._drawn += 1
                    self._running += 1
                    return self._drawn - 1, job
            except (Exception, Cancelled) as error:
                # Noted before the lock is let go, or it would look as if the jobs had run out.
                self._error = self._error or error
            self._is_exhausted = True
            self._changed.notify_all()
            return None
