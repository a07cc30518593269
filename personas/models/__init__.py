from .library import LibraryItem
from .personas import LedgerLine, Persona, Portrait

__all__ = ["LedgerLine", "LibraryItem", "Persona", "Portrait"]
