import hashlib
import lzma

import pytest
import stamina

from fgner import FgnerError
from fgner.experiment.downloads import ATTEMPTS, Download, fetch
from tests.file_server import FileServer

NAME, BODY = "set/file.txt", b"a whole file\n"
SHA256 = hashlib.sha256(BODY).hexdigest()


@pytest.fixture
def server():
    with FileServer({NAME: BODY}) as server, stamina.set_testing(True, attempts=ATTEMPTS):
        yield server


@pytest.fixture
def mirror(tmp_path):
    (tmp_path / "mirror/set").mkdir(parents=True)
    return tmp_path / "mirror"


@pytest.fixture
def get(server, mirror, tmp_path):
    def get(sha256=SHA256):
        target = tmp_path / "out/file.txt"
        try:
            fetch(NAME, Download(url=f"{server.url}/{NAME}", sha256=sha256), mirror, target)
        except FgnerError:
            assert list(target.parent.iterdir()) == []
            raise
        return target.read_bytes()

    return get


@pytest.mark.parametrize(("suffix", "content"), [("", BODY), (".xz", lzma.compress(BODY))])
def test_the_mirror_comes_first(get, server, mirror, suffix, content):
    (mirror / f"{NAME}{suffix}").write_bytes(content)
    assert get() == BODY
    assert server.asked == []


@pytest.mark.parametrize(
    ("suffix", "message"), [("", "wrong checksum"), (".xz", "not a whole xz file")]
)
def test_a_bad_copy_in_the_mirror_is_refused(get, mirror, suffix, message):
    (mirror / f"{NAME}{suffix}").write_bytes(b"other")
    with pytest.raises(FgnerError, match=f"mirror/{NAME}{suffix}: {message}"):
        get()


def test_a_download_outlasts_faults_even_without_a_checksum(get, server):
    server.faults += [500, "cut", 429]
    assert get(sha256=None) == BODY


def test_a_wrong_download_is_refused(get):
    with pytest.raises(FgnerError, match=f"wrong checksum {SHA256}"):
        get(sha256="0" * 64)


@pytest.mark.parametrize(("faults", "tries"), [([404], 1), (["cut"] * 9, ATTEMPTS)])
def test_a_failure_says_which_file_to_put_where(get, server, mirror, faults, tries):
    server.faults += faults
    with pytest.raises(FgnerError, match=f"cannot download {server.url}.*at {mirror / NAME}$"):
        get()
    assert len(server.asked) == tries


def test_a_file_with_no_url_asks_for_a_mirror(tmp_path):
    with pytest.raises(FgnerError, match=r"no public URL.*mirror=DIR"):
        fetch(NAME, Download(), None, tmp_path / "file.txt")


def test_the_pinned_checksums_are_those_of_the_public_files(plan_of, shared_data, tmp_path):
    pinned = {name: d for name, d in plan_of().config.downloads.items() if d.sha256}
    for name, download in pinned.items():
        fetch(name, Download(sha256=download.sha256), shared_data, tmp_path / "out" / name)
    assert len(list((tmp_path / "out").glob("*/**/*.*"))) == len(pinned)
