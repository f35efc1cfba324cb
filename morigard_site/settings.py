import sys
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.functional import lazy

from . import environment, sign_in_settings
from .data_dir import read_secret_key

# Lets generic classes such as ModelAdmin[Player] be subscripted at run time.
django_stubs_ext.monkeypatch()

SOURCE_ROOT = Path(__file__).resolve().parent.parent
DATA_DIR = Path(environment.text("MORIGARD_DATA_DIR", "morigard-data")).expanduser().resolve()

DEBUG = False
SECRET_KEY = environment.text("MORIGARD_SECRET_KEY") or lazy(read_secret_key, str)(DATA_DIR)
PUBLIC_URL = environment.public_url()
PUBLIC_URL_IS_GIVEN = bool(environment.text("MORIGARD_PUBLIC_URL"))
ALLOWED_HOSTS = environment.allowed_hosts(PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

DATABASES = {"default": environment.database(DATA_DIR)}
REDIS_URL = environment.redis_url()
RUNTIME_BACKEND = "morigard_site.runtime.backends." + ("RedisBackend" if REDIS_URL else "EmbeddedBackend")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

PROXY_COUNT = environment.number("MORIGARD_PROXY_COUNT", default=0, most=10)
METRICS_TOKEN = environment.token("MORIGARD_METRICS_TOKEN")
RATE_LIMITS = environment.switch("MORIGARD_RATE_LIMITS", default=True)

TELEGRAM_BOT_TOKEN = sign_in_settings.telegram_bot_token()
OIDC_PROVIDERS = sign_in_settings.oidc_providers()
IDENTITY_KEY = environment.text("MORIGARD_IDENTITY_KEY")

if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    # HSTS for subdomains and the preload list affect the domain's other hosts, so they are left to the operator.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    if PROXY_COUNT:
        SECURE_SSL_REDIRECT = True
    else:
        # With no trusted proxy every request looks like HTTP, and a redirect would loop. `serve` warns of it.
        SILENCED_SYSTEM_CHECKS += ["security.W008"]

_origins = environment.origins("MORIGARD_CORS_ORIGINS")
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [origin for origin in _origins if origin != "*"]
CORS_URLS_REGEX = r"/(api/v1|api/schema|art|static)(/|$)"
CORS_ALLOW_HEADERS = [
    "accept-language",
    "authorization",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "last-event-id",
    "x-request-id",
]
CORS_EXPOSE_HEADERS = ["content-disposition", "etag", "idempotent-replayed", "retry-after", "x-request-id"]

vars().update(environment.mail())
DEFAULT_FROM_EMAIL = environment.sender("MORIGARD_MAIL_FROM", "Morigard <morigard@localhost>")
EMAIL_TIMEOUT = 10

STRIPE_SECRET_KEY = environment.text("MORIGARD_STRIPE_SECRET_KEY")
STRIPE_WEBHOOK_SECRET = environment.text("MORIGARD_STRIPE_WEBHOOK_SECRET")
STRIPE_API_URL = environment.link("MORIGARD_STRIPE_API_URL")
STRIPE_AUTOMATIC_TAX = environment.choice("MORIGARD_STRIPE_AUTOMATIC_TAX", ("account", "on", "off"), "account")
YOOKASSA_SHOP_ID = environment.text("MORIGARD_YOOKASSA_SHOP_ID")
YOOKASSA_SECRET_KEY = environment.text("MORIGARD_YOOKASSA_SECRET_KEY")
YOOKASSA_API_URL = environment.link("MORIGARD_YOOKASSA_API_URL")
# Above 0, fiscal receipts are sent with this VAT code.
YOOKASSA_VAT_CODE = environment.number(
    "MORIGARD_YOOKASSA_VAT_CODE", default=0, most=12, hint=": YooKassa's code for the rate, not the rate itself"
)
PAYMENT_RETURN_URLS = environment.return_urls("MORIGARD_PAYMENT_RETURN_URLS")
TERMS_URL = environment.link("MORIGARD_TERMS_URL")
PRIVACY_URL = environment.link("MORIGARD_PRIVACY_URL")
SUPPORT_CONTACT = environment.contact("MORIGARD_SUPPORT_CONTACT")

INSTALLED_APPS = [
    "knox",  # before the accounts, which take its page out of the admin
    "django_otp",
    "django_otp.plugins.otp_totp",  # before the second factor, likewise
    "morigard_site",
    "morigard_site.client",
    "morigard_site.backoffice",
    "morigard_site.backoffice.dashboard",
    "morigard_site.backoffice.moderation",
    "morigard_site.backoffice.seasons",
    "morigard_site.backoffice.second_factor",
    "morigard_site.messaging",
    "morigard_site.integrations",
    "matches",
    "boosters",
    "boosters.payments",
    "collection.accounts",
    "collection.cards",
    "collection.catalog",
    "collection.core",
    "collection.core.staff_log",
    "collection.draws",
    "collection.events",
    "collection.inbox",
    "collection.signup.identities",
    "collection.usernames",
    "collection.wallet",
    "collection.wallet.promo",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "morigard_site.runtime.request_log.request_log_middleware",
    "morigard_site.runtime.health.health_check_middleware",
    "morigard_site.api.proxies.proxy_middleware",
    "django.middleware.security.SecurityMiddleware",
    *(["corsheaders.middleware.CorsMiddleware"] if _origins else []),
    "morigard_site.api.compression.CompressionMiddleware",
    "morigard_site.api.middleware.api_middleware",
    # API requests go no further; the rest is for pages.
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "morigard_site.backoffice.middleware.time_zone_middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "morigard_site.backoffice.middleware.refuse_nul_middleware",
    "morigard_site.backoffice.middleware.admin_throttle_middleware",
    "morigard_site.backoffice.second_factor.middleware.second_factor_middleware",
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

ROOT_URLCONF = "morigard_site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.tz",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Served straight from the installed packages, so that there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.Player"
KNOX_TOKEN_MODEL = "knox.AuthToken"
PASSWORD_HASHERS = ["collection.accounts.hashers.BoundedArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "collection.accounts.credentials.EndTokensOnChange"},
]
PASSWORD_RESET_TIMEOUT = 60 * 60
REQUIRE_SECOND_FACTOR = environment.switch("MORIGARD_REQUIRE_SECOND_FACTOR", default=False)
OTP_TOTP_SYNC = False  # phones keep good time, and a code that was typed slowly would be taken for drift
OTP_TOTP_ISSUER = f"Morigard {urlsplit(PUBLIC_URL).hostname}"  # the title in an authenticator app

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [SOURCE_ROOT / "collection" / "locale"]
TIME_ZONE = "UTC"  # the API and the rules that count by the day
STAFF_TIME_ZONE = environment.time_zone("MORIGARD_TIME_ZONE")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["collection.accounts.tokens.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["collection.core.throttling.PlayerThrottle"],
    "DEFAULT_PARSER_CLASSES": ["collection.core.json.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["collection.core.json.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "collection.core.json.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "morigard_site.api.pagination.CursorPagination",
    "DEFAULT_SCHEMA_CLASS": "morigard_site.api.schema.GameSchema",
    "EXCEPTION_HANDLER": "morigard_site.api.problems.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Morigard",
    "VERSION": "1",
    "DESCRIPTION": (SOURCE_ROOT / "morigard_site" / "api" / "introduction.md").read_text(encoding="utf-8"),
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "persistAuthorization": True, "validatorUrl": None},
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enums", "morigard_site.api.schema.postprocess"],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "ENUM_NAME_OVERRIDES": {
        "BoosterStatus": ["sealed", "opened"],
        "MatchStatus": "matches.models.Status",
        "PaymentStatus": "boosters.payments.models.Status",
        "SeasonStatus": "matches.models.SeasonStatus",
        "Outcome": "matches.models.Outcome",
        "Ending": "matches.models.Ending",
        "ReportReason": ["name", "farming", "cheating", "stalling", "other"],
        "EntryReason": "collection.wallet.models.Reason",
    },
}

# On a terminal, logs are short and readable. Anywhere else they are JSON, for a collector.
_on_terminal = sys.stderr is not None and sys.stderr.isatty()
LOG_FORMAT = environment.choice("MORIGARD_LOG_FORMAT", ("json", "text"), "text" if _on_terminal else "json")
_log_requests = environment.switch("MORIGARD_LOG_REQUESTS", default=not _on_terminal)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "morigard_site.runtime.logs.JsonLines"},
        "text": {"()": "morigard_site.runtime.logs.TextLines"},
    },
    "handlers": {"stderr": {"class": "morigard_site.runtime.logs.StandardError", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "morigard.requests": {"level": "INFO" if _log_requests else "WARNING"},
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is an ordinary answer, not news.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
