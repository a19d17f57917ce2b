"""Run the `python` and `sh` blocks of a Markdown page, in order, in one scratch folder.

Lines that install or build (git, cd, pip, make, snakemake) are left out: .ci/run does that itself.
A block that needs the user's own data is fenced as `text` or `console`, and is not run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

BLOCK = re.compile(r"^```(python|sh|bash)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SET_UP = re.compile(r"^(\S*/)?(git|cd|pip|make|snakemake)\b(.*\\\n)*.*\n", re.MULTILINE)

page = Path(sys.argv[1]).resolve()
blocks = [(kind, SET_UP.sub("", code)) for kind, code in BLOCK.findall(page.read_text("utf-8"))]
blocks = [(kind, code) for kind, code in blocks if code.strip()]
assert blocks, f"{page} has no example to run"
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
with TemporaryDirectory() as scratch:
    for name in ("workflow", "results", ".venv"):
        Path(scratch, name).symlink_to(page.parent / name)
    for kind, code in blocks:
        print(code, flush=True)
        program = [sys.executable] if kind == "python" else ["bash", "-euo", "pipefail"]
        subprocess.run([*program, "-c", code], cwd=scratch, check=True)
print(f"Ran {len(blocks)} examples of {page.name}.")
