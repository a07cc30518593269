"""Reading a table's socket."""

import re

from websockets.exceptions import ConnectionClosed


def next_card(socket, seconds=60):
    """The number of the next card to arrive, or None if the socket falls silent."""
    try:
        while not (card := re.search(r'id="card-(\d+)"', socket.recv(seconds))):
            pass
    except TimeoutError:
        return None
    return card[1]


def until_closed(socket):
    """All that arrives before the server closes it. No heartbeat is sent meanwhile."""
    messages = []
    try:
        while True:
            messages.append(socket.recv(60))
    except ConnectionClosed:
        return messages
