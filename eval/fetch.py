"""Download a public test set from GitHub, at a fixed commit, checking every file's hash."""

import hashlib
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..agent import RunStopped
from ..agent.redaction import describe_error
from ..documents import InputError, read_text, write_whole

PINNED_BEFORE = "2027-01-01T00:00:00Z"
"""A set is taken at its repository's last commit before this moment."""


@dataclass(frozen=True)
class PublicSet:
    repository: str
    files: str
    terms: str


PUBLIC_SETS = {
    "chinesemenucsi": PublicSet(
        "Henry8772/ChineseMenuCSI", r".*\.csv", "Zhang et al., 2024; no licence is stated"
    ),
    "xc-translate": PublicSet("apple/ml-kg-mt", r".*\.jsonl", "Conia et al., 2024; CC BY-SA"),
}
# ChineseMenuCSI's two files, by a column that only each has.
_PARTS = {"chinesemenucsi-fine": "csi_category_5", "chinesemenucsi-broad": "csi_category_stage_1"}


def _git_hash(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


def _download(public: PublicSet, folder: Path, commit: str | None) -> tuple[str, dict[str, str]]:
    import httpx

    api = f"{os.environ.get('TRANSCREATE_GITHUB_API', 'https://api.github.com')}/repos/{public.repository}"
    raw = (
        f"{os.environ.get('TRANSCREATE_GITHUB_RAW', 'https://raw.githubusercontent.com')}/{public.repository}"
    )
    hashes: dict[str, str] = {}
    try:
        with httpx.Client(timeout=60, follow_redirects=True) as client:

            def get(url: str, **query: Any) -> httpx.Response:
                return client.get(url, params=query).raise_for_status()

            pinned: str = commit or get(f"{api}/commits", until=PINNED_BEFORE, per_page=1).json()[0]["sha"]
            for entry in get(f"{api}/git/trees/{quote(pinned)}", recursive=1).json()["tree"]:
                path = folder / entry["path"]
                if entry["type"] != "blob" or not re.fullmatch(public.files, entry["path"]):
                    continue
                if not path.resolve().is_relative_to(folder.resolve()):
                    raise RunStopped(
                        f"The repository lists {entry['path']}, which lies outside it; nothing more was fetched."
                    )
                if not path.exists() or _git_hash(path.read_bytes()) != entry["sha"]:
                    data = get(f"{raw}/{quote(pinned)}/{quote(entry['path'])}").content
                    if _git_hash(data) != entry["sha"]:
                        raise RunStopped(
                            f"{entry['path']} does not match its hash, so it was not kept; fetch it again."
                        )
                    path.parent.mkdir(parents=True, exist_ok=True)
                    write_whole(path, data)
                hashes[entry["path"]] = entry["sha"]
    except (httpx.HTTPError, LookupError, ValueError) as error:
        raise RunStopped(
            f"{public.repository} could not be fetched ({describe_error(error)}); try again later."
        ) from error
    if not hashes:
        raise RunStopped(f"{public.repository} has no data files at {pinned}; name another with --commit.")
    return pinned, hashes


def fetch(name: str, home: Path, commit: str | None = None) -> tuple[Path, str]:
    """The set's folder and its commit. Files that already match their hashes are not downloaded again."""
    if (name := name.lower()) not in PUBLIC_SETS:
        raise InputError(f"There is no public set {name!r}; choose {' or '.join(PUBLIC_SETS)}.")
    folder = home / "data" / name
    commit, hashes = _download(PUBLIC_SETS[name], folder, commit)
    write_whole(folder / "fetched.json", json.dumps({"commit": commit, "files": hashes}, indent=1).encode())
    return folder, commit


def fetched_file(part: str, home: Path) -> Path:
    """A part of ChineseMenuCSI by name, or any fetched file as SET/PATH."""
    name, _, inside = ("chinesemenucsi", "", "") if part in _PARTS else part.partition("/")
    folder = home / "data" / name
    listed = (
        json.loads(read_text(folder / "fetched.json"))["files"] if (folder / "fetched.json").exists() else {}
    )
    for file, expected in listed.items():
        data = (folder / file).read_bytes()
        if file == inside or (not inside and _PARTS.get(part, "\n").encode() in data.partition(b"\n")[0]):
            if _git_hash(data) == expected:
                return folder / file
            raise InputError(
                f"{folder / file} has changed since it was fetched; run transcreate eval fetch {name}."
            )
    raise InputError(
        f"The data set {part} is not here; run transcreate eval fetch {name}, or give a file with --data."
    )
