"""The package, installed far from the checkout with only its own requirements."""

import shutil
import sys

import pytest

from tests.geoza_site.evening import Evening
from tests.geoza_site.running import ROOT, run, serve
from tests.support.servers import BIN

pytestmark = pytest.mark.slow

UV = BIN / "uv"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's tracked files, committed afresh."""
    if not (ROOT / ".git").exists():
        pytest.skip("Only a git checkout knows which files are the project's.")
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message", "Everything"]):
        run("git", *step, cwd=folder)
    return folder


def wheel(repository, folder):
    # By way of an sdist, so that is tested too.
    run(UV, "build", "--python", sys.executable, "--out-dir", folder / "dist", repository, cwd=folder)
    [built] = (folder / "dist").glob("*.whl")
    return built


def git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_whole_evening(source, repository, tmp_path):
    bin_dir = tmp_path / "venv" / "bin"
    run(UV, "venv", "--python", sys.executable, bin_dir.parent, cwd=tmp_path)
    install = [UV, "pip", "install", "--python", bin_dir / "python", "-c", ROOT / "requirements.txt"]
    run(*install, source(repository, tmp_path), cwd=tmp_path)
    where = run(bin_dir / "python", "-c", "import geoza_site; print(geoza_site.__file__)", cwd=tmp_path)
    assert where.startswith(str(bin_dir.parent))

    with serve(tmp_path, bin_dir) as server:
        evening = Evening(server)
        assert evening.fetch_static_files() >= {"css", "js", "svg", "woff2"}
        evening.play_a_session()
        assert "Dodge" in evening.pdf_text()
    assert server.output.endswith("Press Ctrl-C to stop.\n")
