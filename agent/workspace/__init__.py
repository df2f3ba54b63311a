"""The user's workspace: one SQLite file of approvals, paid replies and the files that we wrote."""

from .database import Workspace
from .house import Book, Entry, HouseBook, dish_key
from .outputs import check_writable, write_output

__all__ = ["Book", "Entry", "HouseBook", "Workspace", "check_writable", "dish_key", "write_output"]
