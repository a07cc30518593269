from .library import LibraryItem
from .personas import LedgerLine, Persona, Portrait
