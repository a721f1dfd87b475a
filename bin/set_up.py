"""Brings .venv up to date, on any system. It needs no network when nothing has changed.

    set_up.py [REQUIREMENTS]    installs a requirements file, by default requirements.txt
    set_up.py --run [WORD ...]  installs what the site needs, then runs manage.py with those words

Nothing is installed yet when it runs, so it uses only the standard library.
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import hashlib
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent
VENV = ROOT / ".venv"
SYSTEM = platform.system()
OLDEST, TOO_NEW = (3, 11), (3, 16)
SITE = "requirements.txt"
DRIVER = "psycopg"


def main(arguments: list[str]) -> None:
    if not OLDEST <= sys.version_info < TOO_NEW:
        sys.exit("Cheat Table needs Python 3.11 to 3.15. Get it from https://www.python.org/downloads/")
    make_venv()
    if arguments[:1] == ["--run"]:
        install_for_site()
        hand_over([str(program("python")), str(ROOT / "manage.py"), *arguments[1:]])
    else:
        name = arguments[0] if arguments else SITE
        install(name, ["-r", name], source=name)


def program(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if SYSTEM == "Windows" else VENV / "bin" / name


def succeeds(*command: str | Path, quietly: bool = True) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    """Also when the Python that it was made from has gone."""
    if program("pip").exists() and succeeds(
        program("python"), "-c", f"import sys; sys.exit(not {OLDEST} <= sys.version_info < {TOO_NEW})"
    ):
        return
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        advice = "Move this folder to one that you can write to."
        if SYSTEM == "Linux" and os.access(ROOT, os.W_OK):
            advice = "On Debian or Ubuntu, run: sudo apt install python3-venv"
        sys.exit(f"Python could not create .venv here. {advice}")


def requirements(name: str) -> list[str]:
    lines = map(str.strip, (ROOT / name).read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def install_for_site() -> None:
    """Only a site on PostgreSQL needs its driver, which some machines cannot install."""
    if os.environ.get("DATABASE_URL", "").strip().lower().startswith("postgres"):
        install(SITE, ["-r", SITE])
    elif install("home", [line for line in requirements(SITE) if not line.startswith(DRIVER)]):
        # Where it can be had, the site can later move to PostgreSQL with nothing more to download.
        succeeds(*pip(), "-r", SITE)


def pip() -> list[str]:
    # Windows and macOS come with no compiler, so there an older release is better than one that must be built.
    wheels = "--only-binary=:all:" if SYSTEM in ("Windows", "Darwin") else "--prefer-binary"
    return [str(program("python")), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", wheels]


def install(name: str, packages: list[str], source: str = SITE) -> bool:
    """Whether there was anything to do. Only an install that finished is remembered."""
    wanted = hashlib.sha256(repr(requirements(SITE) + requirements(source)).encode()).hexdigest().encode()
    stamp = VENV / f"installed-{name}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return False
    print("Installing packages. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not succeeds(*pip(), *packages, quietly=False):
        sys.exit(
            "The packages could not be installed. The first start needs the internet. "
            "If you are online, they may not be ready for this version of Python: see docs/at-home.md."
        )
    stamp.write_bytes(wanted)
    return True


def hand_over(command: list[str]) -> None:
    if SYSTEM != "Windows":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches both, and this one waits while the site stops.
    signal.signal(signal.SIGINT, lambda *details: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
