"""The user's workspace: one SQLite file of approvals, paid replies and the files that we wrote."""

from ...lexicon import dish_key
from .database import Workspace
from .house import Book, Entry, HouseBook
from .outputs import check_writable, write_output

__all__ = ["Book", "Entry", "HouseBook", "Workspace", "check_writable", "dish_key", "write_output"]
