"""A menu in a photo or a scan."""

from ..records import Menu, Origin, ScannedPage
from .images import open_image
from .ocr import scan
from .placing import placed_dishes, skipped_note, turned_back
from .second_look import read_scan


def read_photo(data: bytes, name: str) -> Menu:
    scanned = scan(open_image(data, name))
    page, (height, width) = read_scan(scanned), scanned.pixels.shape[:2]
    origin = Origin(name, page=1, turn=scanned.turn)
    dishes = placed_dishes(page, origin, lambda box: turned_back(box, scanned.turn, width, height))
    photo = ScannedPage(data, origin, [line.text for line in scanned.lines], page.text, is_photo=True)
    return Menu(tuple(dishes), tuple(skipped_note(name, page)), name, scans=(photo,))
