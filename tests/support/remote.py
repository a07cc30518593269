import httpx
from django.conf import settings

from campaigns.acts import fresh_key


class Remote(httpx.Client):
    """A person posting to a running server, whose live feed then tells the other seats."""

    def __init__(self, server, person):
        session, token = person.client.cookies[settings.SESSION_COOKIE_NAME].value, "x" * 32
        super().__init__(
            base_url=server.url,
            cookies={settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: token},
            headers={"X-CSRFToken": token, "HX-Request": "true"},
            trust_env=False,
            timeout=30,
        )

    def do(self, path, **data):
        response = self.post(path, data={"key": fresh_key(), **data})
        assert response.is_success, response.text
        return response
