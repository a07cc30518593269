"""Settings. With no environment variables the site runs from the user's data folder; see docs/hosting.md."""

import logging
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfoNotFoundError

import environ
import platformdirs
import tzlocal

from .public_url import host_and_origin
from .secret_key import secret_key

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.str("GEOZA_DATA_DIR", "") or platformdirs.user_data_dir("geoza-table", False))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = env.bool("GEOZA_DEBUG", False)
SECRET_KEY = secret_key(DATA_DIR)

GEOZA_URL: str = env.str("GEOZA_URL", "")
if GEOZA_URL:
    _host, GEOZA_URL = host_and_origin(GEOZA_URL)
    ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1"]
    CSRF_TRUSTED_ORIGINS = [GEOZA_URL]
else:
    # A laptop answers to whatever name or address its network gives it.
    ALLOWED_HOSTS = ["*"]

# The site does no TLS, so an https:// address means that a proxy does.
BEHIND_PROXY = GEOZA_URL.startswith("https:")
if BEHIND_PROXY:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = GEOZA_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask to bind every subdomain to HTTPS too. That is for the domain's owner to choose, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASES: dict[str, dict[str, Any]] = {
    "default": environ.Env.db_url_config(env.str("DATABASE_URL"))
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "geoza.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    DATABASES["default"]["ENGINE"] = "geoza_site.postgresql"
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 2,
        "max_size": 16,
        # A page waits 10 seconds for its answer, and should hear before then that nothing was recorded.
        "timeout": 5,
        # Retries grow further apart until then, so a long outage would be slow to end.
        "reconnect_timeout": 3,
    }
    DATABASES["default"]["OPTIONS"].setdefault("connect_timeout", 10)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL: str = env.str("REDIS_URL", "")
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {"default": {"BACKEND": "geoza_site.channel_layer.LocalLayer"}}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        # The list-based Redis layer drops idle sockets with redis-py 8; pub/sub does not.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Pub/sub ignores Redis's database numbers, so two sites on one Redis are told apart by their own.
        "CONFIG": {
            "hosts": [REDIS_URL],
            "prefix": "geoza:{HOST}:{NAME}:".format_map({"HOST": ""} | DATABASES["default"]),
        },
    }
# Where webhooks are posted. If it is empty, no campaign can post.
DISCORD_URL: str = env.str("GEOZA_DISCORD_URL", "https://discord.com")

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "servestatic",
    "axes",
    "django_htmx",
    "campaigns",
    "personas",
    "journal",
    "rolls",
    "history",
    "games.geoza",
    "games.gieden",
    # Last, as it gathers what the others have registered.
    "geoza_site",
]
MIDDLEWARE = [
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "geoza_site.middleware.WatchWritesMiddleware",
    "geoza_site.middleware.BadInputMiddleware",
    "geoza_site.middleware.ReadersZoneMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "geoza_site.middleware.RateLimitMiddleware",
    "geoza_site.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "geoza_site.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "geoza_site.urls"
WSGI_APPLICATION = "geoza_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSET_DIR / "templates"],
        "OPTIONS": {"environment": "geoza_site.templating.environment"},
    }
]
FORM_RENDERER = "django.forms.renderers.Jinja2"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSET_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"}}

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# Browsers share cookies between the ports of a host, so ours have names of their own.
SESSION_COOKIE_NAME = "geoza_session"
CSRF_COOKIE_NAME = "geoza_csrf"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "geoza_site.error_pages.stale_form"

# A whole table shares one address, so a lockout needs the name too.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_FORM_FIELD = "username"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "toolkit.throttles.client_address"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "geoza_site.error_pages.locked_out"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# Browsers reject this header, noisily, over the plain HTTP of a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_PROXY else None

USE_I18N = False
# For the terminal, the names of backups, and a browser that has not told its own zone.
try:
    TIME_ZONE = tzlocal.get_localzone_name() or "UTC"
except ZoneInfoNotFoundError:
    TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"outages": {"()": "toolkit.outages.OutageFilter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is part of play, and a 4xx line would also print the token of a link.
        "django.request": {"level": "ERROR"},
        # Any stranger can send a wrong Host or too large a form, and each would log a traceback.
        "django.security": {"level": "CRITICAL"},
        # With Redis down it calls for a restart, which is not needed: each request has a backend of its own.
        "celery.backends.asynchronous": {"level": logging.CRITICAL + 1},
        "axes": {"level": "ERROR"},
    },
}
