import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public corpora, which is not part of the repository."""
    folder = Path(os.environ.get("FGNER_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the public corpora: set FGNER_DATA to their folder")
    return folder
