"""Keeps a process off the network: only the loopback Discord's address is allowed."""

HOST = "127.0.0.1"
SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


class Forbidden(BaseException):
    """Not an Exception, so that no retry loop can swallow it."""


def guard(port: int):
    """An audit hook, for `sys.addaudithook`."""

    def hook(event, args):
        if event in SENDS and args[1] not in (None, (HOST, port)):
            raise Forbidden(f"{event} to {args[1]!r}")
        if (event in LOOKUPS and args[0] != HOST) or event == "socket.getnameinfo":
            raise Forbidden(f"{event} of {args[0]!r}")

    return hook
