"""Django's settings. Hosts change them through the environment: see docs/hosting-reference.md."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from cardsite.hosting import environment

django_stubs_ext.monkeypatch()

environment.check_site_settings()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
SECRET_KEY_IS_GIVEN = bool(environment.text("CARDSITE_SECRET_KEY"))
DEBUG = environment.choice("CARDSITE_DEBUG", "off", "on") == "on"

CARDSITE_URL = environment.site_url()
# Left empty, it follows the page's language.
CARDSITE_BIG_JOKER = environment.text("CARDSITE_BIG_JOKER", "") and environment.choice(
    "CARDSITE_BIG_JOKER", "black", "red"
)
CARDSITE_SEARCH_WORKERS = environment.count("CARDSITE_SEARCH_WORKERS", 1)
CARDSITE_BOT_PAUSE_MS = environment.count("CARDSITE_BOT_PAUSE_MS", 1000)

INSTALLED_APPS = [
    "cardsite",
    "cardsite.hosting",
    "cardsite.live",
    "accounts",
    "cardsite.lobby",
    "cardsite.wallet",
    # The games, in the order of their tiles.
    "doudizhu",
    "doudizhu.table",
    "doudizhu.replays",
    "doudizhu.learn",
    "doudizhu.puzzles",
    "blackjack",
    "solitaire",
    "cardsite.extras.battleship",
    "cardsite.extras.tictactoe",
    "cardsite.extras.slots",
    "doudizhu.events",
    "doudizhu.challenges",
    "doudizhu.clubs",
    # Libraries
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "ninja",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "cardsite.lib.cookies.SessionMiddleware",
    "cardsite.hosting.admin.middleware.SiteSettingsMiddleware",
    "cardsite.lib.preferences.TimeZoneMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.auth.middleware.GuestMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "cardsite.hosting.failures.FailureMiddleware",
]

ROOT_URLCONF = "cardsite.urls"
ASGI_APPLICATION = "cardsite.asgi.application"

# A wheel holds the templates inside this package; a checkout holds them beside it.
_templates = PACKAGE_DIR / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates if _templates.is_dir() else PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
_cache = "django.core.cache.backends.locmem.LocMemCache"
if REDIS_URL:
    _cache = "cardsite.live.cache.RedisOrMemory"
    CHANNEL_LAYERS = {
        "default": {
            # RedisChannelLayer drops idle sockets, and silently drops past 100 messages a process.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}]},
        }
    }
CACHES = {"default": {"BACKEND": _cache, "LOCATION": REDIS_URL, "OPTIONS": {"MAX_ENTRIES": 50_000}}}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "cardsite.hosting.assets.HashedStorage"}}

# Security

_is_https = CARDSITE_URL.startswith("https:")
# On a home network the site is reached by whatever name or address works. No link is ever
# built from the Host header, so accepting any is safe.
ALLOWED_HOSTS = ["*"]
if CARDSITE_URL:
    _host = urlsplit(CARDSITE_URL).hostname or ""
    ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [CARDSITE_URL]
CARDSITE_PROXY_COUNT = environment.count("CARDSITE_PROXY_COUNT", 1 if _is_https else 0)
CARDSITE_CADDY_HTTP_PORT = environment.count("CARDSITE_CADDY_HTTP_PORT", 80, least=1)
CARDSITE_CADDY_OPTIONS = environment.text("CARDSITE_CADDY_OPTIONS")
if _is_https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_SSL_HOST = urlsplit(CARDSITE_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask HSTS to cover subdomains, which could break a host's other sites for a year.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers ignore this header over plain HTTP, and complain of it in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CSRF_FAILURE_VIEW = "cardsite.hosting.failures.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Accounts and mail

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby:home"
SESSION_COOKIE_NAME = environment.session_cookie_name(SECRET_KEY)
CSRF_COOKIE_NAME = "cardsite_csrf"
LANGUAGE_COOKIE_NAME = "cardsite_language"
MESSAGE_STORAGE = "cardsite.lib.cookies.MessageStorage"
SESSION_COOKIE_AGE = 90 * 24 * 3600
ALLAUTH_TRUSTED_PROXY_COUNT = CARDSITE_PROXY_COUNT
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.auth.passwords.LengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

ACCOUNT_ADAPTER = "accounts.auth.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "add_email": "accounts.auth.forms.AddressForm",
    "login": "accounts.auth.forms.LoginForm",
    "reset_password": "accounts.auth.forms.AskForResetForm",
    "signup": "accounts.auth.forms.SignupForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Anything less tells a stranger which addresses have accounts, and lets a squatter block one.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_PASSWORD_INPUT_RENDER_VALUE = True
ACCOUNT_RATE_LIMITS = {
    # Limited in accounts.auth.guesses and accounts.auth.signup instead.
    "login": None,
    "signup": None,
    # Wrong two-factor codes.
    "login_failed": "5/5m/key",
    "manage_email": "10/h/user",
    "reset_password": "60/m/ip,5/h/key",
}
MFA_FORMS = {
    "activate_totp": "accounts.auth.second_factor.ActivateForm",
    "authenticate": "accounts.auth.second_factor.AuthenticateForm",
    "reauthenticate": "accounts.auth.second_factor.ReauthenticateForm",
}
MFA_ADAPTER = "accounts.auth.second_factor.Adapter"
MFA_TOTP_TOLERANCE = 1
# An unverified address reserves nothing, so its owner cannot be locked out by a second factor.
MFA_ALLOW_UNVERIFIED_EMAIL = True

CARDSITE_DAILY_INVITATIONS = environment.count("CARDSITE_DAILY_INVITATIONS", 300)

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
# Of the log. What players see follows `site.time_zone`.
TIME_ZONE = environment.text("CARDSITE_TIME_ZONE", "UTC")
USE_TZ = True

_log_level = environment.choice("CARDSITE_LOG_LEVEL", "info", "warning", "error")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "cardsite.lib.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": _log_level.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # Anyone can cause these at will: each 4xx, and a traceback for each wrong Host or size.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "django.security.csrf": {"level": "WARNING"},
        # It reports every attempt to reconnect; the site reports the outage.
        "psycopg.pool": {"level": "ERROR"},
        "daphne": {"level": "WARNING"},
    },
}

environment.refuse_misspelt_names()
