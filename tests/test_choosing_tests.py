"""Which tests bin/test runs."""

import sys

import pytest

from benchmarks.servers import ROOT, environment
from tests.server.test_set_up import call, clone, installs  # noqa: F401


def test_all_runs_every_part_with_the_other_arguments_and_fails_if_one_does(clone, monkeypatch):  # noqa: F811
    assert call(clone / "bin/test", "-k", "two words", "--all").returncode == 0
    monkeypatch.setenv("PIP_FAILS_ON", "--ignore")  # which the stand-in for Python fails on
    assert call(clone / "bin/test", "--all").returncode == 1
    runs = [line for line in installs(clone) if line.startswith("-m pytest")]
    assert [run.split(" --ignore")[0] for run in runs[:2]] == [
        "-m pytest -k two words tests",
        "-m pytest -k two words tests/production",
    ]
    assert runs[2].startswith("-m pytest -k two words -n 0 tests/production/test_faults.py")
    assert len(runs) == 6


@pytest.mark.slow
def test_slow_tests_run_only_when_their_file_is_named():
    def collected(*arguments):
        command = sys.executable, "-m", "pytest", "-n0", "-q", "--collect-only", *arguments
        return call(*command, cwd=ROOT, env=environment()).stdout.count("::test_")

    file = "tests/games/room/test_any_order.py"
    assert (collected("-o", f"testpaths={file}"), collected(file)) == (1, 3)
