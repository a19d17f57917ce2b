import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# Every Python that a run starts loads this.
WATCHER = """
import atexit, sys

def keep_to_loopback(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise OSError(f"a test tried to reach {arguments[0]}")

@atexit.register
def note_tensorflow():
    if "tensorflow" in sys.modules:
        with open("imported_tensorflow.txt", "a") as file:
            print(sys.argv[0].split(".")[-2], file=file)

sys.addaudithook(keep_to_loopback)
"""


class Checkout:
    """A copy of the repository, whose own package the workflow imports."""

    def __init__(self, folder):
        self.folder = folder
        for name in ("fgner", "workflow", "envs"):
            shutil.copytree(ROOT / name, folder / name)
        for name in ("Snakefile", "config.yaml"):
            shutil.copy(ROOT / name, folder)
        (folder / "sitecustomize.py").write_text(WATCHER)

    def snakemake(self, *arguments, succeeds=True):
        environment = os.environ | {
            "PYTHONPATH": str(self.folder),
            "PYTHONDONTWRITEBYTECODE": "",
            "XDG_CACHE_HOME": str(self.folder / "cache"),
        }
        run = subprocess.run(
            [sys.executable, "-m", "snakemake", "--scheduler=greedy", "--cores=8", *arguments],
            cwd=self.folder,
            env=environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert (run.returncode == 0) == succeeds, run.stdout[-8000:]
        return run.stdout

    def pending(self, *arguments):
        """The rules that a run would execute."""
        output = self.snakemake("--dry-run", *arguments)
        return set(re.findall(r"^(?:local)?rule ([\w.]+):", output, re.MULTILINE))

    def table(self, name):
        with (self.folder / f"{name}.tsv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A checkout after the sample's run, with the example of an outside system added to it."""
    checkout = Checkout(tmp_path_factory.mktemp("sample"))
    sentences = "results/sample/work/export/wikigold.end_to_end.jsonl"
    checkout.snakemake("export")
    example = f"'{sys.executable}' workflow/sample/outside_system.py < {sentences} > mine.jsonl"
    subprocess.run(example, shell=True, check=True, cwd=checkout.folder)
    with (checkout.folder / "config.yaml").open("a") as config:
        config.write("systems: {mine: {predictions: {wikigold.end_to_end: mine.jsonl}}}\n")
    checkout.output = checkout.snakemake("all")
    checkout.tensorflow_users = (checkout.folder / "imported_tensorflow.txt").read_text().split()
    # Other tests go on to change the run.
    shutil.copytree(checkout.folder / "results/sample", checkout.folder / "first")
    return checkout
