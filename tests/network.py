"""Keeps a process on the loopback interface."""

import sys

LOOPBACK = {"127.0.0.1", "::1", "localhost"}


class OffLoopback(RuntimeError):
    """Not an OSError, which network code would swallow and retry."""


def refuse_outsiders(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in LOOPBACK:
        raise OffLoopback(f"tests may not reach {host!r}")


def stay_on_loopback():
    sys.addaudithook(refuse_outsiders)
