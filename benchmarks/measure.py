"""The time and peak memory of a command."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Measured(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 10 else 0}f} s, {self.megabytes:.0f} MB"


def python(*arguments: str | Path, home: str | Path | None = None) -> Measured:
    environment = (
        os.environ
        | {"LITELLM_LOCAL_MODEL_COST_MAP": "True"}
        | ({"TRANSCREATE_HOME": str(home)} if home else {})
    )
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, *arguments], env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: python {' '.join(map(str, arguments))}")
    return Measured(time.perf_counter() - started, usage.ru_maxrss / 1024)


def transcreate(*arguments: str | Path, home: str | Path | None = None) -> Measured:
    return python("-m", "transcreate.app", *arguments, home=home)
