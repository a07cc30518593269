"""Addresses that another device can really open."""

import json
import re
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from markupsafe import Markup

_EVERY_NETWORK = ("0.0.0.0", "::")
# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile("docker|br-|veth|virbr|vbox|vmnet|bridge|u?tun|wg|tailscale|zt", re.IGNORECASE)


def remember_listening(host: str, port: int) -> None:
    """Kept on disk, for the web workers and for commands run from another terminal."""
    _listening_file().write_text(json.dumps([host, port]))


def site_url() -> str:
    """The best address to print in a terminal."""
    host, port = _listening()
    return settings.GEOZA_URL or _url(next(iter(_reachable_hosts(host)), _own_host(host)), port)


def shareable_urls(request: HttpRequest) -> list[str]:
    """The site's addresses for another device, best first. Empty if only this machine can reach it."""
    if settings.GEOZA_URL:
        return [settings.GEOZA_URL]
    if not _is_this_machine(split_domain_port(request.get_host())[0]):
        return [f"{request.scheme}://{request.get_host()}"]
    host, port = _listening()
    return [_url(address, port) for address in _reachable_hosts(host)]


def listens_to_networks() -> bool:
    return not _is_this_machine(host := _listening()[0]) or host in _EVERY_NETWORK


def network_addresses(adapters: list[ifaddr.Adapter]) -> list[str]:
    """This machine's IPv4 addresses, the likeliest home network first."""
    found = [
        (bool(_VIRTUAL.match(adapter.name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def qr_code(url: str) -> Markup:
    # Always dark on white: many cameras cannot read an inverted code.
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"))


def _listening_file() -> Path:
    return settings.DATA_DIR / "listening.json"


def _listening() -> tuple[str, int]:
    host, port = (
        json.loads(_listening_file().read_text()) if _listening_file().exists() else ("localhost", 8000)
    )
    return host, port


def _reachable_hosts(host: str) -> list[str]:
    if host in _EVERY_NETWORK:
        return network_addresses(list(ifaddr.get_adapters()))
    return [] if _is_this_machine(host) else [host]


def _own_host(host: str) -> str:
    return "localhost" if host in _EVERY_NETWORK else host


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
