"""The set-up script and the launchers, in a copy whose Python and pip only note what they are asked."""

import runpy
import shutil
import signal
import subprocess
import sys

import pytest

from benchmarks.servers import ROOT

MAC, WINDOWS = "Start on Mac.command", "Start on Windows.cmd"
FAKE_PYTHON = """#!/bin/sh
case "$1" in
  -c) exit 0 ;;
  *set_up.py) exec "{real}" "$@" ;;
  -m) echo "$*" >>"{clone}/pip.log"; case "$*" in *"$PIP_FAILS_ON"*) exit 1 ;; esac ;;
  *) printf '%s\\n' "$@"; exit "${{STATUS:-0}}" ;;
esac
"""


@pytest.fixture
def clone(tmp_path, monkeypatch):
    clone = tmp_path / "Mum & Dad's games (2)"
    shutil.copytree(ROOT / "bin", clone / "bin")
    for name in (MAC, "requirements.txt", "requirements-dev.txt"):
        shutil.copy(ROOT / name, clone)
    for name in ("bin/python", "bin/pip", "Scripts/python.exe", "Scripts/pip.exe"):
        program = clone / ".venv" / name
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(FAKE_PYTHON.format(real=sys.executable, clone=clone))
        program.chmod(0o755)
    monkeypatch.setenv("PIP_FAILS_ON", "nothing")
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return clone


def call(*command, **options):
    return subprocess.run(command, input="\n", capture_output=True, text=True, **options)


def installs(clone):
    return (clone / "pip.log").read_text().splitlines()


def script_on(system, clone, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: system)
    return runpy.run_path(str(clone / "bin/set_up.py"))


def test_words_reach_the_site_whole_and_packages_are_installed_again_only_when_the_list_changes(clone):
    assert call(clone / "bin/run", "backup", "my file").stdout == f"{clone}/manage.py\nbackup\nmy file\n"
    first = installs(clone)
    assert (call(clone / "bin/run").stderr, installs(clone)) == ("", first)
    (clone / "requirements.txt").write_text("something-new\n")
    call(clone / "bin/run")
    assert installs(clone)[len(first)].endswith("--prefer-binary something-new")


def test_only_a_site_on_postgresql_fails_over_the_driver(clone, monkeypatch):
    monkeypatch.setenv("PIP_FAILS_ON", "-r requirements.txt")
    assert call(clone / "bin/run").returncode == 0
    assert "Django" in installs(clone)[0]
    assert "psycopg" not in installs(clone)[0]
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/cheat")
    failed = call(clone / "bin/run")
    assert (failed.returncode, "could not be installed" in failed.stderr) == (1, True)
    monkeypatch.setenv("PIP_FAILS_ON", "nothing")
    assert "Installing" in call(clone / "bin/run").stderr
    assert installs(clone)[-1].endswith("--prefer-binary -r requirements.txt")


@pytest.mark.parametrize(("system", "python"), [("Windows", "Scripts/python.exe"), ("Darwin", "bin/python")])
def test_windows_and_macos_compile_nothing(clone, monkeypatch, system, python):
    pip = script_on(system, clone, monkeypatch)["pip"]()
    assert (pip[0], "--only-binary=:all:" in pip) == (str(clone / ".venv" / python), True)


def test_on_windows_it_waits_through_ctrl_c_and_ends_as_the_site_did(clone, monkeypatch):
    hand_over, before = script_on("Windows", clone, monkeypatch)["hand_over"], signal.getsignal(signal.SIGINT)
    monkeypatch.delattr("os.execv")
    try:
        with pytest.raises(SystemExit, match="7"):
            hand_over(["sh", "-c", "kill -INT $PPID; exit 7"])
    except KeyboardInterrupt:
        pytest.fail("It did not wait.")
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("script", ["bin/run", "bin/setup", "bin/test", "bin/bench", "bin/pictures", MAC])
def test_a_script_starts_through_a_chain_of_links(clone, tmp_path, script):
    (tmp_path / "my links").mkdir()
    (tmp_path / "my links/near").symlink_to(f"../{clone.name}/{script}")
    (tmp_path / "far").symlink_to(tmp_path / "my links/near")
    assert call("./far", cwd=tmp_path).returncode == 0
    assert installs(clone)


@pytest.mark.parametrize("version", [(3, 9, 6), (3, 16, 0)])
def test_a_python_that_is_too_old_or_too_new_is_told_so(clone, monkeypatch, version):
    main = script_on("Windows", clone, monkeypatch)["main"]
    with monkeypatch.context() as old:
        old.setattr("sys.version_info", version)
        with pytest.raises(SystemExit, match=r"Python 3\.11 to 3\.15"):
            main(["--run"])


def test_the_mac_launcher_opens_the_browser_and_waits_only_after_an_error(clone, monkeypatch):
    assert call(clone / MAC, cwd="/").stdout == f"{clone}/manage.py\n--open\n"
    monkeypatch.setenv("STATUS", "3")
    failed = call(clone / MAC, cwd="/")
    assert (failed.returncode, "Press Return" in failed.stdout) == (3, True)


def test_a_checkout_on_windows_gives_each_script_its_own_line_endings(tmp_path):
    names = [MAC, WINDOWS, "bin/run", "bin/run.cmd", "bin/setup"]
    (tmp_path / "bin").mkdir()
    for name in (*names, ".gitattributes"):
        shutil.copy(ROOT / name, tmp_path / name)
    for git in (["init"], ["add", "."], ["checkout-index", "--all", "--prefix=out/"]):
        call("git", "-c", "core.autocrlf=true", *git, cwd=tmp_path, check=True)
    for name in names:
        text = (tmp_path / "out" / name).read_bytes()
        assert text.count(b"\r\n") == (text.count(b"\n") if name.endswith(".cmd") else 0)
