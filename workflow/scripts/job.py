"""What every script shares: the plan, a log, and a fault told in one line."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any, TextIO

from fgner import FgnerError
from fgner.experiment.config import Config
from fgner.experiment.plan import Plan


class _Tee:
    """Standard error, copied to a log without the redrawing of progress bars."""

    def __init__(self, screen: TextIO, log: TextIO) -> None:
        self._screen, self._log = screen, log

    def write(self, text: str) -> int:
        if "\r" not in text and "\x1b" not in text and not self._log.closed:
            self._log.write(text)
        return self._screen.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._screen, name)


@contextmanager
def job(snakemake: Any) -> Iterator[Plan]:
    with (
        Path(snakemake.log[0]).open("w", buffering=1, encoding="utf-8") as log,
        redirect_stderr(_Tee(sys.stderr, log)),
    ):
        try:
            yield Plan(Config.model_validate(snakemake.config))
        except FgnerError as error:
            print(f"fgner: {error}", file=sys.stderr)
            sys.exit(1)
        except Exception:
            traceback.print_exc(file=log)
            raise
