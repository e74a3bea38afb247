"""Which addresses may be connected to: public ones, and private ones that the user named."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

from analysis.records.errors import YukariError
from crawler.network.urls import host_and_port, origin_of, page_url

_NAT64 = IPv6Network("64:ff9b::/96")


class PrivateAddressError(OSError):
    pass


class Guard:
    def __init__(self, urls: Iterable[str], allow: Iterable[str]) -> None:
        """`urls` name one host and port each. `allow` also takes a host with all of its ports, or a network."""
        self._named: set[tuple[str, int | None]] = {host_and_port(origin_of(url)) for url in map(page_url, urls) if url}
        self._networks: list[IPv4Network | IPv6Network] = []
        for entry in re.findall(r"[^\s,]+", ",".join(allow)):
            self._allow(entry)

    def names(self, origin: str) -> bool:
        host, port = host_and_port(origin)
        return (host, port) in self._named or (host, None) in self._named

    def permits(self, address: str) -> bool:
        """Whether an address may be reached under a name that the user did not give."""
        ip = _unwrapped(ip_address(address))
        return _is_public(ip) or any(ip in network for network in self._networks)

    def open_socket(self, target: tuple[Any, ...]) -> socket.socket:
        """Judging here, after the look-up, leaves a name no chance to resolve differently the second time."""
        family, kind, protocol, _, address = target
        if not self.permits(address[0]):
            raise PrivateAddressError("private address")
        return socket.socket(family, kind, protocol)

    def _allow(self, entry: str) -> None:
        try:
            self._networks.append(ip_network(entry, strict=False))
            return
        except ValueError:
            url = page_url(entry if "://" in entry else f"http://{entry}")
        if url is None or ("/" in entry.rstrip("/") and "://" not in entry):
            raise YukariError(f"allow takes a host, host:port or network, such as 10.0.0.0/8, not {entry!r}")
        host, port = host_and_port(origin_of(url))
        self._named.add((host, port if "://" in entry else urlsplit(f"//{entry}").port))


def _unwrapped(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if any."""
    if isinstance(ip, IPv4Address):
        return ip
    return IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False))
