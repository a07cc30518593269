import pytest
from django.core.exceptions import ImproperlyConfigured

from geoza_site.public_url import host_and_origin


@pytest.mark.parametrize(
    ("url", "host", "origin"),
    [
        ("HTTPS://Table.Example.org:443/", "table.example.org", "https://table.example.org"),
        ("http://table.example.org:443", "table.example.org", "http://table.example.org:443"),
        ("https://würfel.example", "xn--wrfel-kva.example", "https://xn--wrfel-kva.example"),
        ("https://[2001:db8::1]:8443", "[2001:db8::1]", "https://[2001:db8::1]:8443"),
    ],
)
def test_the_address_is_written_as_browsers_will_send_it(url, host, origin):
    assert host_and_origin(url) == (host, origin)


@pytest.mark.parametrize(
    "url",
    [
        "a.example",
        "ftp://a.example",
        "https://",
        "https://a.example/x",
        "https://a.example:x",
        "https://me@a.example",
    ],
)
def test_anything_else_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        host_and_origin(url)
