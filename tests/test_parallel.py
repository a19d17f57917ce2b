import os
import subprocess
import sys
import time
from itertools import count

import pytest

from fgner import FgnerError
from fgner.parallel import map_in_order

CALLER = os.getpid()


def with_process(batch):
    time.sleep(0.01)
    return batch, os.getpid()


def set_up_working():
    print("noise that must not spoil the replies")
    return with_process


def refuse(batch):
    raise FgnerError(f"batch {batch} is bad")


def set_up_refusing():
    return refuse


def set_up_dying():
    return os._exit


def test_results_keep_their_order_and_input_is_read_only_a_little_ahead():
    numbers = count()
    results = map_in_order(with_process, set_up_working, numbers, 2)
    workers = []
    for expected, (batch, process) in enumerate(results):
        assert batch == expected
        workers += [process] if process != CALLER else []
        if len(workers) == 10:
            break
    results.close()
    assert next(numbers) < expected + 25
    with pytest.raises(ProcessLookupError):
        os.kill(workers[0], 0)


def test_a_small_input_starts_no_process(monkeypatch):
    monkeypatch.setattr(sys, "executable", "absent")
    assert list(map_in_order(str, set_up_working, range(3), 4)) == ["0", "1", "2"]


def test_a_workers_fault_is_raised_in_its_turn():
    seen = []
    with pytest.raises(FgnerError) as caught:
        for result in map_in_order(with_process, set_up_refusing, count(), 2):
            seen.append(result)
    assert str(caught.value) == f"batch {len(seen)} is bad"


def test_a_dead_worker_is_an_error_and_no_hang():
    with pytest.raises(FgnerError, match="a worker process ended"):
        list(map_in_order(with_process, set_up_dying, count(), 2))


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "jobs.py").write_text("def set_up():\n    return abs\n")
    (tmp_path / "script.py").write_text(
        "import itertools, jobs\n"
        "from fgner.parallel import map_in_order\n"
        "print('started')\n"
        "print(1 in map_in_order(str, jobs.set_up, itertools.repeat(-1), 2))\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\nTrue\n", "")
