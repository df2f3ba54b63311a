"""RapidOCR's two networks. Decoding is done here, to keep each character's place, confidence and rivals."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..extras import require

Pixels = NDArray[np.uint8]
Quad = NDArray[np.float32]
"""A line's corners, clockwise from its top left."""

STRIP_HEIGHT = 48
_LONGEST_STRIP = 4000
_PIXELS_PER_STEP = 8
_RIVALS, _FAINTEST_RIVAL = 4, 0.002
# A confidence of 1 is kept for text that a PDF holds as text.
_SUREST = 0.9999
_loading = threading.Lock()


class Character(NamedTuple):
    text: str
    along: float
    """Where its centre is, from 0 to 1 along the strip."""
    confidence: float
    rivals: tuple[tuple[str, float], ...]


@cache
def _load() -> tuple[Any, Any]:
    require("Reading a photo or a scan", "rapidocr", "onnxruntime")
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    from rapidocr import RapidOCR

    # With so low a limit the detector leaves the picture's size to us.
    ocr = RapidOCR(params={"Global.log_level": "critical", "Det.box_thresh": 0.4, "Det.limit_side_len": 32})
    detector = ocr._load_det_model()
    # Strips are too small to share among threads, so several are read at once instead.
    ocr.cfg.EngineConfig.onnxruntime.intra_op_num_threads = 1
    return detector, ocr._load_rec_model()


def _networks() -> tuple[Any, Any]:
    with _loading:
        return _load()


def detect(pixels: Pixels, x_scale: float, y_scale: float) -> list[Quad]:
    """The lines that are seen in the picture at that scale, in its own coordinates."""
    import cv2

    height, width = pixels.shape[:2]
    size = [max(round(side / 32), 1) * 32 for side in (width * x_scale, height * y_scale)]
    smoothing = cv2.INTER_AREA if max(x_scale, y_scale) < 1 else cv2.INTER_LINEAR
    boxes = _networks()[0](cv2.resize(pixels, size, interpolation=smoothing)).boxes
    return [] if boxes is None else list((boxes * [width / size[0], height / size[1]]).astype(np.float32))


def sides(quad: Quad) -> tuple[float, float]:
    return float(np.linalg.norm(quad[1] - quad[0])), float(np.linalg.norm(quad[3] - quad[0]))


def cut_strip(pixels: Pixels, quad: Quad) -> Pixels:
    """The quad's content, straightened and scaled for the recogniser."""
    import cv2

    width, height = (max(round(side), 1) for side in sides(quad))
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    warp = cv2.getPerspectiveTransform(quad, corners)
    strip = cv2.warpPerspective(
        pixels, warp, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    scaled = min(max(round(width * STRIP_HEIGHT / height), _PIXELS_PER_STEP), _LONGEST_STRIP)
    smoothing = cv2.INTER_AREA if height > STRIP_HEIGHT else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(strip, (scaled, STRIP_HEIGHT), interpolation=smoothing), np.uint8)


def recognise(strip: Pixels) -> list[Character]:
    recogniser, width = _networks()[1], strip.shape[1]
    # RapidOCR pads every strip to 320 pixels, which triples the cost of a price.
    padded = np.zeros((1, 3, STRIP_HEIGHT, (width + 40) // 16 * 16), np.float32)
    padded[0, :, :, :width] = strip.transpose(2, 0, 1) / 127.5 - 1
    return _decode(recogniser.session(padded)[0], recogniser.postprocess_op.character, width)


def _decode(steps: NDArray[np.float32], alphabet: Sequence[str], width: int) -> list[Character]:
    """Greedy CTC: a run of steps with one winner is one character, unless the winner is the blank, 0."""
    winners = steps.argmax(axis=1)
    characters: list[Character] = []
    for run in np.split(np.arange(len(winners)), np.flatnonzero(np.diff(winners)) + 1):
        if winner := int(winners[run[0]]):
            odds = steps[run[steps[run, winner].argmax()]]
            others = [int(at) for at in np.flatnonzero(odds > _FAINTEST_RIVAL) if at not in (0, winner)]
            rivals = sorted(((alphabet[at], float(odds[at])) for at in others), key=lambda rival: -rival[1])
            along = min((float(run.mean()) + 0.5) * _PIXELS_PER_STEP / width, 1.0)
            confidence = min(float(odds[winner]), _SUREST)
            characters.append(Character(alphabet[winner], along, confidence, tuple(rivals[:_RIVALS])))
    return characters
