"""Run a command in this checkout's own environment, creating it from the lock file when needed.

python bootstrap.py transcreate menu examples/menu.csv
python bootstrap.py pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "requirements.lock").read_bytes()
    fingerprint = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "installed"
    if stamp.exists() and stamp.read_text() in (fingerprint + extras, fingerprint + "[dev]"):
        return
    print("Installing into .venv; this takes a minute or two, once.", file=sys.stderr)
    if not stamp.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PROGRAMS / "python", "-m", "pip", "install", "-q", "-c", "requirements.lock", "-e", f".{extras}"]
    # setuptools warns about every editable install that maps its folders, as this one does.
    quiet = {**os.environ, "PYTHONWARNINGS": "ignore"}
    if subprocess.call(pip, cwd=ROOT, env=quiet, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed; pip's reason is above.")
    stamp.write_text(fingerprint + extras)


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    program, *arguments = sys.argv[1:]
    install("" if program == "transcreate" else "[dev]")
    path = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    return subprocess.call([PROGRAMS / program, *arguments], env={**os.environ, "PATH": path})


if __name__ == "__main__":
    sys.exit(main())
