"""Reading GEOZA_URL."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

_USUAL_PORTS = {"http": 80, "https": 443}


def host_and_origin(url: str) -> tuple[str, str]:
    """As browsers write them in `Host` and `Origin`: in lower-case ASCII, and without the usual port."""
    malformed = ImproperlyConfigured("GEOZA_URL must look like https://table.example.org, with no path.")
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise malformed from None
    has_extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in _USUAL_PORTS or not host or has_extras:
        raise malformed
    host = f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return host, f"{parts.scheme}://{host}{suffix}"
