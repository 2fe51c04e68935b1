import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
DATA_DIR = Path(os.environ.get("SCOREKEEPER_DATA") or platformdirs.user_data_dir("scorekeeper"))

SECRET_KEY = os.environ.get("SCOREKEEPER_SECRET_KEY") or os.urandom(32).hex()
DEBUG = False
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "scorekeeper.urls"
INSTALLED_APPS = ["games", "django_htmx", "django.contrib.staticfiles"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.views.access.phone_cookie",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE.parent / "templates", PACKAGE / "templates"],
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "scorekeeper.sqlite3",
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STATIC_URL = "/static/"
USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"
