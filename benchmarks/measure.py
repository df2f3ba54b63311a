"""The time and peak memory of a command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# A child's peak starts from its parent's, so a small process stands between.
_LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(status, time.perf_counter() - started, usage.ru_maxrss)
"""


class Measured(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 10 else 0}f} s, {self.megabytes:.0f} MB"


def timed(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def python(*arguments: str | Path, home: str | Path | None = None) -> Measured:
    environment = os.environ | {"LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    environment |= {"TRANSCREATE_HOME": str(home)} if home else {}
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *arguments]
    status, seconds, kilobytes = subprocess.check_output(command, env=environment).split()
    if int(status):
        sys.exit(f"This failed: python {' '.join(map(str, arguments))}")
    return Measured(float(seconds), int(kilobytes) / 1024)


def transcreate(*arguments: str | Path, home: str | Path | None = None) -> Measured:
    return python("-m", "transcreate.app", *arguments, home=home)
