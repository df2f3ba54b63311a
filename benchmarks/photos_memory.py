"""Peak memory of `transcreate menu` on 5 and on 50 pages: python -m benchmarks.photos_memory ONE_PAGE...

Each file is a PDF, whose first page is repeated, or a photo, which becomes a scanned page.
"""

import io
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pypdfium2
from PIL import Image


def repeat(page: Path, count: int, output: Path) -> None:
    data = page.read_bytes()
    if page.suffix.lower() != ".pdf":
        Image.open(page).convert("RGB").save(stream := io.BytesIO(), "PDF")
        data = stream.getvalue()
    document = pypdfium2.PdfDocument.new()
    for _ in range(count):
        document.import_pages(pypdfium2.PdfDocument(data), [0])
    document.save(output)


def peak_megabytes(pdf: Path) -> float:
    command = [sys.executable, "-m", "transcreate.app", "menu", pdf, "-o", pdf.with_suffix(".jsonl")]
    environment = {**os.environ, "TRANSCREATE_HOME": str(pdf.parent)}
    child = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"transcreate menu failed on {pdf.name}.")
    return usage.ru_maxrss / 1024


def main(page: Path) -> None:
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (5, 50):
            # In another process, as a child's peak counts its parent's memory at the fork.
            pdf = Path(folder) / f"{count}.pdf"
            with ProcessPoolExecutor(1) as pool:
                pool.submit(repeat, page, count, pdf).result()
            peaks.append(peak_megabytes(pdf))
    print(
        f"{page.name}: {peaks[0]:.0f} MB for 5 pages, {peaks[1]:.0f} MB for 50, ratio {peaks[1] / peaks[0]:.2f}"
    )


if __name__ == "__main__":
    for name in sys.argv[1:]:
        main(Path(name))
