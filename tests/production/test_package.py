import re
import shutil
import subprocess
import sys

import pytest

from benchmarks.servers import ROOT, Site, environment
from tests.visitors import Visitor


def call(*command, **options):
    ran = subprocess.run(command, capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize("source", ["wheel", "pipx from git"])
def test_an_install_outside_the_checkout_serves_the_whole_site(run, tmp_path, source):
    # A repository of the files as they are now, so that uncommitted work is tested and the build leaves no litter.
    copy, programs = tmp_path / "copy", tmp_path / "venv/bin"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info"))
    for git in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "."],
    ):
        call("git", *git, cwd=copy)
    if source == "wheel":
        call(sys.executable, "-m", "venv", programs.parent)
        call(programs / "pip", "wheel", "--no-deps", "-w", tmp_path, copy)
        call(programs / "pip", "install", "--prefer-binary", "--no-compile", *tmp_path.glob("*.whl"))
    else:
        places = environment(PIPX_HOME=tmp_path / "pipx", PIPX_BIN_DIR=programs, PIPX_MAN_DIR=tmp_path / "man")
        pipx = sys.executable, "-m", "pipx", "install", "--pip-args=--prefer-binary --no-compile"
        call(*pipx, f"git+{copy.as_uri()}", env=places)
    shutil.rmtree(copy)

    site, ann = run(Site(programs / "cheat-table", DATA_DIR=tmp_path / "data")), Visitor()
    table = ann.open_solo(site)
    assert "Your hand" in table
    for static in set(re.findall(r'"(/static/[^"#]+\.(?:css|js|svg))', table)):
        assert ann.get(site.url + static)
    for path, words in [
        ("/daily/", "Par is"),
        ("/rivals/", "Duel Duke"),
        ("/how-to-play/cheat/", "Tips"),
        ("/admin/", "Log in"),
        ("/tv/", "TV"),
    ]:
        assert words in ann.get(site.url + path)
    assert "cheat-table createsuperuser" in site.output()
