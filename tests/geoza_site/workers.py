"""Telling a server's web workers apart."""

import psutil

from tests.geoza_site.running import eventually


def children_of(process):
    return psutil.Process(process.running.pid).children()


def sockets_on_two_workers(web, evening, stack):
    """The kernel chooses the worker, so this opens sockets until two workers hold one."""
    held = {}

    def open_another():
        socket = stack.enter_context(evening.guide.socket(evening.table))
        socket.recv(60)
        for worker in children_of(web):
            if socket.local_address in [connection.raddr for connection in worker.net_connections("tcp")]:
                if held.setdefault(worker.pid, socket) is not socket:
                    socket.close()
                break
        return len(held) == 2

    eventually(open_another)
    return held.values()
