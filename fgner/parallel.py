"""An ordered map over several processes, for work that holds Python's global lock.

Workers are plain child processes on pipes. Unlike those of `multiprocessing`, they never import
the caller's script, so it needs no main guard, and they end when the caller does, however it dies.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar

from fgner.errors import FgnerError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_SMALL_INPUT = 3
"""Batches that are done before the first worker starts, which would not pay for fewer."""
_BACKLOG = 3
"""Batches that a worker is given ahead, so that it never waits while the caller is busy."""
_PIPE_BYTES = 1 << 18
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}


def cores() -> int:
    """The cores that this process may use, which on a cluster are fewer than the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    work: Callable[[Batch], Result],
    set_up: Callable[[], Callable[[Batch], Result]],
    batches: Iterable[Batch],
    processes: int,
) -> Generator[Result, None, None]:
    """Yield `work(batch)` for each batch, reading only a few batches ahead.

    This process counts as one of `processes`. Each of the others gets its own `work` by calling
    `set_up`, which must be importable. A `FgnerError` from `work` is raised in its batch's turn.
    """
    workers: list[_Worker] = []
    pending: deque[Future[Any]] = deque()
    try:
        for number, batch in enumerate(batches):
            free = [worker for worker in workers if worker.has_room()]
            if free:
                pending.append(min(free, key=_Worker.load).submit(batch))
            else:
                if number >= _SMALL_INPUT and len(workers) + 1 < processes:
                    workers.append(_Worker(set_up))
                pending.append(Future())
                pending[-1].set_result(_attempt(work, batch))
            while pending and (pending[0].done() or len(pending) > 3 * _BACKLOG * processes):
                yield _unwrap(pending.popleft().result())
        while pending:
            yield _unwrap(pending.popleft().result())
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self, set_up: Callable[[], Any]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=_PIPE_BYTES,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for the caller, which then stops its workers
        )
        # A thread each way: a full pipe in one direction must not hold up the other.
        self._sender, self._receiver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._recent: deque[Future[Any]] = deque(maxlen=_BACKLOG)
        self._ready = self.submit(set_up)

    def load(self) -> int:
        return sum(not future.done() for future in self._recent)

    def has_room(self) -> bool:
        return self._ready.done() and _unwrap(self._ready.result()) and self.load() < _BACKLOG

    def submit(self, message: Any) -> Future[Any]:
        assert self._process.stdin
        self._sender.submit(_write, self._process.stdin, pickle.dumps(message))
        self._recent.append(self._receiver.submit(self._receive))
        return self._recent[-1]

    def _receive(self) -> Any:
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            return FgnerError(
                f"a worker process ended with status {self._process.wait()};"
                " if memory ran out, use fewer threads"
            )

    def stop(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()
            self._sender.shutdown(cancel_futures=True)
            self._receiver.shutdown(cancel_futures=True)


def _attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except FgnerError as error:
        return error


def _unwrap(outcome: Any) -> Any:
    if isinstance(outcome, FgnerError):
        raise outcome
    return outcome


def _write(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(message)
    pipe.flush()


def _serve() -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the replies
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError), replies:
        work = _attempt(pickle.load(requests))
        _write(replies, pickle.dumps(work if isinstance(work, FgnerError) else True))
        while True:
            _write(replies, pickle.dumps(_attempt(work, pickle.load(requests))))


if __name__ == "__main__":
    _serve()
