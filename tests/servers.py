import subprocess

import pytest

from benchmarks.servers import MANAGE, environment, find


def need(program, how):
    found = find(program)
    if not found:
        pytest.skip(f"{program} is not on PATH. To get it: {how}")
    return found


def manage(*arguments, **settings):
    command = [*MANAGE, *arguments]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=120)
