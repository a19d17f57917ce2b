"""Run by a Python that has only the wheel: it holds the whole package, and tags text."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import fgner

checkout, site = Path(sys.argv[1]), Path(fgner.__file__).parent.parent
assert not site.is_relative_to(checkout), site
assert find_spec("tensorflow") is None

files = [path for path in (checkout / "fgner").rglob("*") if path.is_file()]
names = [path.relative_to(checkout) for path in files if "__pycache__" not in path.parts]
missing = [name for name in names if not (site / name).is_file()]
assert not missing, f"the wheel lacks {missing}"

command = [Path(sys.executable).with_name("fgner"), "tag", "--text", "Marie Curie moved to Paris."]
entities = json.loads(subprocess.check_output(command))["entities"]
found = {entity["text"]: entity["types"] for entity in entities}
assert "/person" in found["Marie Curie"] and "/location/city" in found["Paris"], found
print("The wheel tags text:", found)
