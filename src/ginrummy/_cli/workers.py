"""Worker processes and a progress bar, for the commands that take a long time."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

import ginrummy as gin
from ginrummy._cli.terminal import Terminal


@contextlib.contextmanager
def progress_bar(
    terminal: Terminal, unit: str, total: int | None = None
) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that takes the work done and the total. Only a terminal shows the bar."""
    bar = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        unit,
        TimeRemainingColumn(),
        console=terminal.errors,
        auto_refresh=False,  # Its thread would make it unsafe to fork the workers.
        transient=True,
    )
    task = bar.add_task("", total=total)
    with bar if terminal.errors.is_interactive else contextlib.nullcontext():
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


@contextlib.contextmanager
def worker_pool(jobs: int) -> Iterator[Executor | None]:
    """Yield a pool whose workers end when this process does, or ``None`` for one job."""
    if jobs == 1:
        yield None
        return
    # After a signal, multiprocessing's helper process cleans up for us, and need not say so.
    sys.warnoptions.append("ignore:resource_tracker")
    on_ctrl_c = signal.getsignal(signal.SIGINT)
    if on_ctrl_c != signal.SIG_IGN:  # A background job goes on ignoring it.
        signal.signal(signal.SIGINT, _exit_at_once)
    try:
        with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
            yield pool
    except BrokenExecutor as error:
        raise gin.GinRummyError("a worker process died. Try again with --jobs 1.") from error
    finally:
        signal.signal(signal.SIGINT, on_ctrl_c)


def _exit_at_once(number: int, frame: object) -> None:
    # A KeyboardInterrupt inside the pool's own code can leave it waiting for ever.
    for worker in multiprocessing.active_children():
        worker.kill()
    os._exit(128 + number)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent deals with Ctrl-C.
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """End this worker however its parent ends: by SIGTERM, a hang-up or even SIGKILL."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
