from .imports import ImportedFile, ImportPart, NoteImport
from .index import Link, Words
from .maps import Map, Pin, Tile
from .pictures import Picture
from .secrets import Learning, Secret
from .versions import Version
