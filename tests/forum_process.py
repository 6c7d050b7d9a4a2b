"""Runs Spirit or django-machina on a free loopback port, until its standard input closes.

It prints the port, and then answers each JSON line, [method, arguments...], with one.
"""

import json
import sys
import threading
from html import escape
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import django
from django.conf import settings

PASSWORD = "test-pass-1"
urlpatterns = []


def names(prefix, words):
    return [prefix + word for word in words.split()]


class Spirit:
    apps = (
        *names("spirit.", "core admin search user user.admin user.auth category category.admin"),
        *names("spirit.topic", ".favorite .moderate .notification .private .unread .admin"),
        *names("spirit.comment", ".bookmark .flag .flag.admin .history .like .poll"),
        *["spirit.topic", "spirit.comment", "djconfig"],
    )
    middleware = "djconfig.middleware.DjConfigMiddleware"
    context = "djconfig.context_processors.config"

    def settings(self):
        return {
            "LOGIN_URL": "spirit:user:auth:login",
            "AUTHENTICATION_BACKENDS": ["spirit.user.auth.backends.UsernameAuthBackend"],
            "ST_RATELIMIT_ENABLE": False,
            "ST_SITE_URL": "http://127.0.0.1/",
        }

    def templates(self):
        return []

    def urls(self):
        from django.urls import include, path

        return [path("", include("spirit.urls"))]

    def seed(self):
        from spirit.category.models import Category

        tutor = user("tutor").st
        tutor.is_moderator = True
        tutor.save()
        Category.objects.create(title="Private", is_private=True)  # It takes the first for that.
        self.forum = Category.objects.create(title="Biology 101")
        return self.forum.get_absolute_url()

    def start(self, title):
        topic = self.forum.topic_set.create(user=user("tutor"), title=title)
        return topic.get_absolute_url()

    def topic(self, title):
        return self.forum.topic_set.get(title=title)

    def add(self, title, author, text):
        topic = self.topic(title)
        topic.comment_set.create(
            user=user(author), comment=text, comment_html=f"<p>{escape(text)}</p>"
        )
        topic.increase_comment_count()

    def posts(self, title):
        return list(
            self.topic(title).comment_set.order_by("pk").values_list("comment_html", flat=True)
        )

    def clear(self):
        self.forum.topic_set.all().delete()
        # It remembers each member's last post, to drop a second copy.
        user("student").st.__class__.objects.update(last_post_hash="")


class Machina:
    apps = (
        *["mptt", "widget_tweaks", "machina", "machina.apps.forum"],
        *names(
            "machina.apps.forum_", "conversation feeds moderation search tracking member permission"
        ),
        *names("machina.apps.forum_conversation.forum_", "attachments polls"),
    )
    middleware = "machina.apps.forum_permission.middleware.ForumPermissionMiddleware"
    context = "machina.core.context_processors.metadata"

    def settings(self):
        rights = "see_forum read_forum start_new_topics reply_to_topics post_without_approval"
        return {"MACHINA_DEFAULT_AUTHENTICATED_USER_FORUM_PERMISSIONS": names("can_", rights)}

    def templates(self):
        from machina import MACHINA_MAIN_TEMPLATE_DIR

        return [MACHINA_MAIN_TEMPLATE_DIR]

    def urls(self):
        from django.contrib import admin
        from django.contrib.auth.views import LoginView
        from django.urls import include, path

        return [
            path("accounts/login/", LoginView.as_view(template_name="admin/login.html")),
            path("admin/", admin.site.urls),
            path("", include("machina.urls")),
        ]

    def seed(self):
        from machina.apps.forum.models import Forum

        self.forum = Forum.objects.create(name="Biology 101", type=Forum.FORUM_POST)
        return f"/forum/{self.forum.slug}-{self.forum.pk}/"

    def start(self, title):
        topic = self.forum.topics.create(poster=user("tutor"), subject=title, type=0, status=0)
        return f"/forum/{self.forum.slug}-{self.forum.pk}/topic/{topic.slug}-{topic.pk}/"

    def topic(self, title):
        return self.forum.topics.get(subject=title)

    def add(self, title, author, text):
        self.topic(title).posts.create(poster=user(author), subject=title, content=text)

    def posts(self, title):
        return [str(post.content.rendered) for post in self.topic(title).posts.order_by("pk")]

    def clear(self):
        for topic in self.forum.topics.all():
            topic.delete()


def user(name):
    from django.contrib.auth.models import User

    return User.objects.get(username=name)


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


def configure(forum, folder):
    apps = names(
        "django.contrib.", "admin auth contenttypes sessions messages staticfiles humanize"
    )
    apps += ["haystack", *forum.apps]
    memory = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "TIMEOUT": None}
    context = [
        *names("django.template.context_processors.", "request i18n tz"),
        *names(
            "django.contrib.", "auth.context_processors.auth messages.context_processors.messages"
        ),
        forum.context,
    ]
    settings.configure(
        SECRET_KEY="test",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        BASE_DIR=str(folder),
        INSTALLED_APPS=apps,
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": folder / "forum.sqlite3",
                "OPTIONS": {"init_command": "PRAGMA synchronous = OFF"},
            }
        },
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            forum.middleware,
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": forum.templates(),
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": context},
            }
        ],
        CACHES=dict.fromkeys(["default", "st_rate_limit", "machina_attachments"], memory),
        HAYSTACK_CONNECTIONS={
            "default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}
        },
        STATIC_URL="/static/",
        MEDIA_URL="/media/",
        LOGIN_REDIRECT_URL="/",
        TIME_ZONE="UTC",
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        # Making the tables at once, and a quick hash, save many seconds.
        MIGRATION_MODULES=NoMigrations(),
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        LOGGING={
            "version": 1,
            "handlers": {"console": {"class": "logging.StreamHandler"}},
            "root": {"handlers": ["console"], "level": "ERROR"},
        },
        **forum.settings(),
    )
    django.setup()


class NoMigrations:
    def __contains__(self, app):
        return True

    def __getitem__(self, app):
        return None


def main(kind, folder):
    forum = {"spirit": Spirit, "machina": Machina}[kind]()
    configure(forum, Path(folder))

    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.core.wsgi import get_wsgi_application

    urlpatterns.extend(forum.urls())
    call_command("migrate", run_syncdb=True, verbosity=0, skip_checks=True)
    for name in ("student", "tutor"):
        User.objects.create_user(name, f"{name}@example.test", PASSWORD)
    server = make_server("127.0.0.1", 0, get_wsgi_application(), Server, WSGIRequestHandler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(json.dumps([server.server_port, forum.seed()]), flush=True)
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(forum, method)(*arguments)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
