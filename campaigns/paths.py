from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def path_to(name: str, *args: object) -> str:
    """`reverse`, remembered: a table page asks for the same few paths on every card."""
    return reverse(name, args=args)
