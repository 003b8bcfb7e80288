"""Jobs that several workers draw from one iterator."""

import time

import pytest

from judge.process.pool import Pool


def test_an_error_in_drawing_a_job_is_never_taken_for_the_end_of_the_jobs():
    def jobs():
        yield 1
        time.sleep(0.01)  # The other workers are now waiting to draw.
        raise LookupError

    for _ in range(30):
        with Pool(8) as pool, pytest.raises(LookupError):
            pool.map(lambda worker, job: job, jobs())
