"""Run jobs on a Dask cluster."""

import logging
from itertools import islice
from typing import Any

from grundy.model.errors import GrundyError
from grundy.system.fingerprint import source_hash
from grundy.verification.evidence import Tally, Work
from grundy.verification.scheduling import Jobs, Outcomes
from grundy.verification.workers import attempt

CONNECT_SECONDS = 10
MIN_IN_FLIGHT, IN_FLIGHT_PER_THREAD = 16, 4

_HASH_AT_IMPORT = source_hash()


def run_on_cluster(jobs: Jobs, address: str) -> Outcomes:
    """Yield one outcome for each job, as it finishes. Dask reruns the jobs of a worker that is lost."""
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise GrundyError('--scheduler needs the dask extra: pip install ".[dask]"') from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GrundyError(f"no Dask scheduler answers at {address}: {error}") from error

    jobs, finished = iter(jobs), as_completed(loop=client.loop)
    numbers: dict[Any, int] = {}
    with client:
        in_flight = max(MIN_IN_FLIGHT, IN_FLIGHT_PER_THREAD * sum(client.nthreads().values()))
        while True:
            for number, work in islice(jobs, in_flight - len(numbers)):
                future = client.submit(_attempt_with_same_code, work, _HASH_AT_IMPORT, pure=False)
                numbers[future] = number
                finished.add(future)
            if not numbers:
                return
            future = next(finished)
            status = future.status
            if status in ("lost", "pending"):  # it had finished on a worker that is now lost, and is being run again
                finished.add(future)
            elif status == "finished":
                yield numbers.pop(future), future.result()
            else:
                cause = future.exception() if status == "error" else status
                yield numbers.pop(future), Tally(undecided=f"the cluster could not run a shard: {cause}")


def _attempt_with_same_code(work: Work, expected_hash: str) -> Tally:
    if expected_hash != _HASH_AT_IMPORT:
        return Tally(undecided="a worker of the cluster has other code than this grundy")
    return attempt(work)
