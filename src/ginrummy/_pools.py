"""Gives work to an executor, for duels and reviews."""

import itertools
import pickle
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import TypeVar

from ginrummy import GinRummyError
from ginrummy._base.checks import wrong
from ginrummy._base.text import printable

T = TypeVar("T")


def results_in_order(
    executor: Executor | None, function: Callable[..., T], jobs: Iterable[tuple[object, ...]]
) -> Generator[T, None, None]:
    """Call a function with each job's arguments, and yield the results in the jobs' order."""
    if executor is None:
        yield from itertools.starmap(function, jobs)
        return
    futures = []
    try:
        for job in jobs:
            futures.append(executor.submit(function, *job))
        for future in futures:
            yield future.result()
    finally:  # After an error or an interrupt, the workers must not go on.
        for future in futures:
            future.cancel()


def check_executor(executor: object, work: object, what: str) -> None:
    """Require an executor whose workers can load the work. A task that they can't breaks a pool."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        expected = "a concurrent.futures.Executor (from Dask, client.get_executor()), or None"
        raise wrong("executor", expected, executor)
    if not isinstance(executor, ProcessPoolExecutor):
        return
    try:
        data = pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise GinRummyError(
            f"a process pool must pickle {what}, and can't: {error}. "
            "Define them at the top level of a module.",
            argument="executor",
        ) from error
    if problem := executor.submit(_try_to_load, data).result():
        raise GinRummyError(
            f"the worker processes can't load {what} ({problem}). "
            "Define them at the top level of a module that a new process can import.",
            argument="executor",
        )


def _try_to_load(data: bytes) -> str | None:
    try:
        pickle.loads(data)
    except (Exception, SystemExit) as error:
        return printable(f"{type(error).__name__}: {error}")
    return None
