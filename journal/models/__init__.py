from .index import Link, Words
from .pictures import Picture
from .secrets import Learning, Secret
from .versions import Version
