"""The addresses at which a listening server is found, from this machine and from its network."""

import ipaddress
import socket
import struct
import sys
from contextlib import suppress

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_SIOCGIFADDR = 0x8915


def own(host: str, port: int) -> str:
    host = _EVERYWHERE.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def nearby(host: str, port: int) -> list[str]:
    """What to type on a phone on the same network. There is nothing, if the host is loopback."""
    hosts = map(ipaddress.ip_address, _interfaces() if host == "0.0.0.0" else [host])
    usable = [h for h in hosts if not (h.is_loopback or h.is_link_local or h.is_unspecified)]
    return [own(str(each), port) for each in usable]


def _interfaces() -> list[str]:
    found: list[str] = []
    if sys.platform == "linux":
        # Here a machine's name often leads only to loopback, so each interface is asked.
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as asker:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(asker, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
