"""On PYTHONPATH, this lists each host and port that a process reaches for, and lets it reach loopback alone."""

import os
import sys


def _fence(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        address = (*arguments, None)[:2]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        address = arguments[1][:2]
    else:
        return
    host = address[0].decode() if isinstance(address[0], bytes) else address[0]
    with open(os.environ["FENCE_LOG"], "a") as log:  # noqa: PTH123
        log.write(f"{host}:{address[1]}\n")
    if host != "127.0.0.1":
        raise OSError(f"{host} is beyond the fence")


sys.addaudithook(_fence)
