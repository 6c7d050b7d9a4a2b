"""A small Moodle that keeps state, on loopback. Its people and posts are invented.

    with moodle_site() as moodle:        # web_services=False leaves only the cookie route
        moodle.address(QUESTIONS)        # a forum's address; sign in with USER and PASSWORD,
        moodle.thread_address(thread)    # or paste moodle.token
        thread = moodle.add_thread(QUESTIONS, "Title", "<p>Body</p>", author=TEACHER, pinned=True)
        post = moodle.add_post(thread, "<p>Body</p>", parent=None, author=CLASSMATE, private_to=0)
        moodle.edit_post(post, "<p>New</p>")     # as on Moodle, the list does not show it
        moodle.delete_post(post); moodle.delete_thread(thread)
        moodle.attach(post, "notes.txt", b"...") # returns the file's address
        moodle.expire()                  # ends her token and cookies; signing in again works
        moodle.maintenance = True
        moodle.drop_next_answer()        # the next write is stored, and the connection closed
        moodle.hold_next_answer()        # the next write is stored, `stored` (an Event) is set,
        moodle.release()                 # and the answer waits for this
        moodle.her_posts()               # each has id, thread, parent, subject and message
        moodle.marked_read               # ids of the posts that a page view has marked
        moodle.server.received           # every request

It starts with two courses of hers. Biology has QUESTIONS (threads OSMOSIS, of three posts, and
RULES, pinned and locked), REFLECTION (question and answer) and WELCOME (a single discussion).
History has ESSAYS. CLOSED is in a course that she is not enrolled in. A write that is sent twice
is stored twice. ``folder="/moodle"`` installs it in a subfolder; ``login_type=2`` makes it a
single sign-on site, whose launch page redirects to an app link.
"""

import base64
import hashlib
import json
import re
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from html import escape
from itertools import count
from types import SimpleNamespace
from urllib.parse import quote, unquote

from loopback import serving

USER, PASSWORD = "robin", "correct horse 7"
HER, TEACHER, ASSISTANT, CLASSMATE = 5, 3, 4, 6
QUESTIONS, REFLECTION, WELCOME, ESSAYS, CLOSED = 1, 2, 3, 4, 5
OSMOSIS, RULES = 101, 102
PEOPLE = {
    TEACHER: ("Tess Teacher", 3, "editingteacher", "Teacher"),
    ASSISTANT: ("Ash Assistant", 4, "teacher", "Non-editing teacher"),
    HER: ("Robin Reader", 5, "student", "Student"),
    CLASSMATE: ("Cal Classmate", 5, "student", "Student"),
}
COURSES = {7: "Biology & Life", 8: "History"}
FORUMS = {
    QUESTIONS: (7, "Questions", "general"),
    REFLECTION: (7, "Reflection", "qanda"),
    WELCOME: (7, "Welcome", "single"),
    ESSAYS: (8, "Essays", "general"),
    CLOSED: (9, "Closed", "general"),
}
MODULE = 50
"""Added to a forum's id, it gives its course module's."""
_CALLS_FOR_PAGES = (
    "mod_forum_get_discussion_posts",
    "mod_forum_add_discussion_post",
    "core_courseformat_get_state",
    "core_course_get_enrolled_courses_by_timeline_classification",
)


class RefusalError(Exception):
    def __init__(self, code, message="Refused"):
        self.problem = {"exception": "moodle_exception", "errorcode": code, "message": message}


@contextmanager
def moodle_site(**options):
    with serving() as server:
        moodle = StandIn(server, **options)
        try:
            yield moodle
        finally:
            moodle.release()


class Forums:
    """The site's database."""

    def __init__(self, root):
        self.root = root
        self.threads, self.posts, self.files = {}, {}, {}
        self.answer_delay = 1800
        self._thread_ids, self._post_ids = count(OSMOSIS), count(1001)
        self._clock = count(int(time.time()) - 3600)
        self.add_thread(QUESTIONS, "Osmosis & salt", "<p>Why does salt make the cells shrink?</p>")
        answer = self.add_post(OSMOSIS, "<p>Water leaves through the membrane.</p>", author=TEACHER)
        self.add_post(OSMOSIS, "<p>Thanks, so water follows the salt.</p>", parent=answer)
        self.add_thread(
            QUESTIONS, "Forum rules", "<p>Be kind.</p>", author=TEACHER, pinned=True, locked=True
        )
        for forum, title in (REFLECTION, "What is a cell?"), (WELCOME, "Welcome"):
            thread = self.add_thread(forum, title, "<p>Write two sentences.</p>", author=TEACHER)
            self.add_post(thread, "<p>Here are mine. They are short.</p>")
        self.add_thread(ESSAYS, "Essay length", "<p>How long should the essay be?</p>")
        self.add_thread(CLOSED, "Seminar", "<p>For members.</p>")

    def address(self, forum):
        return f"{self.root}/mod/forum/view.php?id={forum + MODULE}"

    def thread_address(self, thread):
        return f"{self.root}/mod/forum/discuss.php?d={thread}"

    def add_thread(self, forum, title, message, author=CLASSMATE, pinned=False, locked=False):
        id_ = next(self._thread_ids)
        self.threads[id_] = SimpleNamespace(
            id=id_, forum=forum, title=title, pinned=pinned, locked=locked, first=None, group=0
        )
        self.threads[id_].first = self.add_post(id_, message, author=author, subject=title)
        return id_

    def add_post(self, thread, message, parent=None, author=CLASSMATE, private_to=0, subject=None):
        post = SimpleNamespace(id=next(self._post_ids), thread=thread, message=message, files=[])
        post.parent = parent or self.threads[thread].first
        post.subject = subject or f"Re: {self.threads[thread].title}"
        post.author, post.private_to = author, private_to
        post.created = post.modified = int(time.time()) if author == HER else next(self._clock)
        self.posts[post.id] = post
        return post.id

    def edit_post(self, post, message):
        self.posts[post].message, self.posts[post].modified = message, next(self._clock)

    def delete_post(self, post):
        doomed = {post}
        for other in list(self.posts.values()):
            if other.id in doomed or other.parent in doomed:
                doomed.add(self.posts.pop(other.id).id)

    def delete_thread(self, thread):
        self.delete_post(self.threads.pop(thread).first)

    def attach(self, post, name, content):
        path = f"/pluginfile.php/9/mod_forum/attachment/{post}/{quote(name)}"
        self.files[unquote(path)] = content
        self.posts[post].files.append(
            {"filename": name, "url": f"{self.root}{path}?forcedownload=1"}
        )
        return self.root + path

    def her_posts(self):
        return [post for post in list(self.posts.values()) if post.author == HER]

    def posts_in(self, thread):
        return [post for post in list(self.posts.values()) if post.thread == thread]

    def listing(self, forum):
        """Return (thread, latest time, replies) for each that she may see."""
        posts = defaultdict(list)
        for post in list(self.posts.values()):
            posts[post.thread].append(post)
        rows = [
            (
                thread,
                max(post.created for post in posts[thread.id]),
                sum(post.private_to in (0, HER) for post in posts[thread.id]) - 1,
            )
            for thread in list(self.threads.values())
            if thread.forum == _hers(forum) and not thread.group
        ]
        return sorted(rows, key=lambda row: (not row[0].pinned, -row[1]))


class Functions(Forums):
    """The web service functions, by their own names."""

    def core_webservice_get_site_info(self):
        return {"userid": HER, "fullname": PEOPLE[HER][0]}

    def core_enrol_get_users_courses(self, **_):
        return [
            {"id": id_, "fullname": escape(name), "enddate": 0} for id_, name in COURSES.items()
        ]

    def core_course_get_enrolled_courses_by_timeline_classification(self, **_):
        return {"courses": self.core_enrol_get_users_courses()}

    def core_courseformat_get_state(self, courseid):
        modules = [
            {"id": str(id_ + MODULE), "name": name, "module": "forum", "uservisible": True}
            for id_, (course, name, _) in FORUMS.items()
            if course == courseid
        ]
        return json.dumps({"cm": modules})

    def core_enrol_get_enrolled_users(self, **_):
        return [
            {"id": id_, "roles": [{"roleid": role, "shortname": short}]}
            for id_, (_, role, short, _) in PEOPLE.items()
        ]

    def mod_forum_get_forums_by_courses(self, **courses):
        return [
            {"id": id_, "cmid": id_ + MODULE, "course": course, "name": name, "type": kind}
            for id_, (course, name, kind) in FORUMS.items()
            if course in COURSES and (not courses or str(course) in courses.values())
        ]

    def mod_forum_get_forum_discussions(self, forumid):
        rows = [
            {"id": thread.first, "discussion": thread.id, "numreplies": replies}
            | {"timemodified": latest, "modified": self.posts[thread.first].modified}
            | {"pinned": thread.pinned, "locked": thread.locked}
            for thread, latest, replies in self.listing(int(forumid))
        ]
        return {"discussions": rows}

    def mod_forum_get_discussion_posts(self, discussionid, **_):
        if not (thread := self.threads.get(int(discussionid))):
            raise RefusalError("", "Call to a member function get_forum_id() on null")
        course, _, kind = FORUMS[_hers(thread.forum)]
        posts = [p for p in self.posts_in(thread.id) if p.private_to in (0, HER)]
        waited = any(
            p.author == HER and p.created <= time.time() - self.answer_delay for p in posts
        )
        if kind == "qanda" and not waited:
            posts = [post for post in posts if post.author == HER or not post.parent]
        shown = [] if thread.group else [_exported(post) for post in posts]
        return {"posts": shown, "forumid": thread.forum, "courseid": course}

    def mod_forum_add_discussion_post(self, postid, subject, message):
        if not (parent := self.posts.get(int(postid))):
            raise RefusalError("invalidparentpostid")
        if self.threads[parent.thread].locked:
            raise RefusalError("nopostforum")
        return {"postid": self.add_post(parent.thread, message, parent.id, HER, 0, _text(subject))}

    def mod_forum_add_discussion(self, forumid, subject, message):
        if FORUMS[_hers(int(forumid))][2] != "general":
            raise RefusalError("cannotcreatediscussion")
        return {"discussionid": self.add_thread(int(forumid), _text(subject), message, HER)}


class StandIn(Functions):
    def __init__(self, server, web_services=True, folder="", login_type=1):
        super().__init__(server.address + folder)
        self.server, self.folder = server, folder
        self.web_services, self.login_type, self.maintenance = web_services, login_type, False
        self.page_size = 100
        self.marked_read = set()
        self.stored, self._released = threading.Event(), threading.Event()
        self._next_answer, self._wanted = "", ""
        self._serial = count(1)
        self.expire()
        server.otherwise = self._serve

    def expire(self):
        self.token, self.session, self.sesskey = (
            hashlib.sha256(f"secret {next(self._serial)}".encode()).hexdigest()[:32] for _ in "123"
        )

    def drop_next_answer(self):
        self._next_answer = "drop"

    def hold_next_answer(self):
        self.stored.clear()
        self._released.clear()
        self._next_answer = "hold"

    def release(self):
        self._released.set()

    def _serve(self, request):
        path, before = unquote(request.route).removeprefix(self.folder), len(self.her_posts())
        answer = self._answer(path, request)
        if len(self.her_posts()) > before:
            fate, self._next_answer = self._next_answer, ""
            self.stored.set()
            if fate == "drop":
                return
            if fate == "hold":
                self._released.wait(120)
        request.answer(*answer)

    def _answer(self, path, request):
        if not request.route.startswith(self.folder) or path == "/favicon.ico":
            return 404, b"Not found"
        signed_in = f"MoodleSession={self.session}" in request.headers.get("Cookie", "")
        if path == "/lib/ajax/service-nologin.php":
            config = {"wwwroot": self.root, "typeoflogin": self.login_type}
            config |= dict.fromkeys(
                ["enablewebservices", "enablemobilewebservice"], self.web_services
            )
            return 200, [
                {"error": False, "data": config | {"maintenanceenabled": self.maintenance}}
            ]
        if path.startswith("/webservice/") or path == "/login/token.php":
            return self._service(path, request) if self.web_services else (403,)
        if path == "/lib/ajax/service.php":
            try:
                return 200, [{"error": False, "data": self._ajax(request, signed_in)}]
            except RefusalError as refusal:
                return 200, [{"error": True, "exception": refusal.problem}]
        if self.maintenance:
            return 503, b'<div class="maintenance_message">Soon.</div>', {"Retry-After": "300"}
        if path == "/login/index.php":
            return self._login(request)
        if not signed_in:
            self._wanted = (
                request.path.removeprefix(self.folder) if "launch" in path else self._wanted
            )
            return self._redirect("/login/index.php", "visitor")
        try:
            return self._signed_in_page(path, request)
        except RefusalError:
            return self._redirect("/enrol/index.php")

    def _service(self, path, request):
        arguments = request.form | request.query
        try:
            if self.maintenance:
                raise RefusalError("sitemaintenance")
            if path == "/login/token.php":
                if (arguments["username"], arguments["password"]) != (USER, PASSWORD):
                    raise RefusalError("invalidlogin")
                return 200, {"token": self.token}
            if self.token != (arguments.pop("wstoken", "") or arguments.get("token")):
                raise RefusalError("invalidtoken")
            if "pluginfile" in path:
                return self._file(path.removeprefix("/webservice"))
            del arguments["moodlewsrestformat"]
            if not hasattr(Functions, function := arguments.pop("wsfunction")):
                raise RefusalError("accessexception")
            return 200, getattr(self, function)(**arguments)
        except RefusalError as refusal:
            return 200, refusal.problem

    def _ajax(self, request, signed_in):
        [call] = json.loads(request.body)
        if not signed_in:
            raise RefusalError("servicerequireslogin")
        if request.query.get("sesskey") != self.sesskey:
            raise RefusalError("invalidsesskey")
        if call["methodname"] not in _CALLS_FOR_PAGES:
            raise RefusalError("servicenotavailable")
        if self.maintenance:
            raise RefusalError("requireloginerror")
        return getattr(self, call["methodname"])(**call["args"])

    def _file(self, path):
        if path not in self.files:
            return 404, b"Not found"
        return 200, self.files[path], {"Content-Disposition": "attachment"}

    def _login(self, request):
        if "testsession" in request.query:
            wanted, self._wanted = self._wanted, ""
            return self._redirect(wanted or "/my/")
        if request.command == "GET":
            return self._page(
                '<form method="post"><input type="hidden" name="logintoken" value="once">'
                '<label>Username <input name="username"></label>'
                '<label>Password <input type="password" name="password"></label>'
                "<button>Log in</button></form>",
                user=0,
            )
        if request.form == {"logintoken": "once", "username": USER, "password": PASSWORD}:
            return self._redirect(f"/login/index.php?testsession={HER}", self.session)
        return self._redirect("/login/index.php?loginredirect=1")

    def _signed_in_page(self, path, request):
        query = request.query
        match path:
            case "/mod/forum/index.php":
                return self._index(int(query["id"]))
            case "/mod/forum/view.php":
                return self._view(int(query.get("f") or int(query["id"]) - MODULE), query)
            case "/mod/forum/discuss.php":
                return self._page(self._articles(int(query["d"]), marks=True))
            case "/mod/forum/search.php":
                rows = self.listing(int(query["forumid"]))
                return self._page("".join(self._articles(row[0].id) for row in rows))
            case "/mod/forum/post.php":
                return self._post_form(request)
            case "/user/index.php":
                return self._participants()
            case "/admin/tool/mobile/launch.php" if self.web_services and self.login_type > 1:
                signature = hashlib.md5((self.root + query["passport"]).encode()).hexdigest()
                link = base64.b64encode(f"{signature}:::{self.token}:::private".encode()).decode()
                return 302, b"", {"Location": f"moodlemobile://token={link}"}
            case "/" | "/my/" | "/user/profile.php":
                return self._page(f"<h1>{PEOPLE[HER][0]}</h1>")
        return self._file(path)

    def _index(self, course):
        rows = ""
        for forum in (id_ for id_, about in FORUMS.items() if about[0] == course):
            threads = {row[0].id for row in self.listing(forum)}
            unread = {p.id for p in self.posts.values() if p.thread in threads} - self.marked_read
            is_single = FORUMS[forum][2] == "single"
            about = self.posts[self.threads[min(threads)].first].message if is_single else "About"
            link = f'<td><a href="view.php?f={forum}">'
            rows += f"<tr>{link}{FORUMS[forum][1]}</a></td><td>{about}</td>"
            rows += f"{link}{len(threads)}</a></td>"
            rows += f'<td><span class="{"unread" if unread else "read"}"><a>{len(unread)}</a>'
            rows += "</span></td></tr>"
        return self._page(f"<table>{rows}</table>")

    def _view(self, forum, query):
        rows, kind = self.listing(forum), FORUMS[forum][2]
        if kind == "single":
            return self._page(self._articles(rows[0][0].id, marks=True), kind)
        number = int(query.get("p", 0))
        table = "".join(
            f'<tr class="discussion {"pinned" * thread.pinned}" data-discussionid="{thread.id}">'
            f'<th class="topic">{escape(thread.title)}'
            f'<span data-region="locked-label" {"hidden" * (not thread.locked)}>Locked</span></th>'
            f'<td><time data-timestamp="{latest}"></time></td><td><span>{replies}</span></td></tr>'
            for thread, latest, replies in rows[number * self.page_size :][: self.page_size]
        )
        more = f'<ul class="pagination"><li><a href="{self.address(forum)}&o=1&p={number + 1}">Next'
        has_more = len(rows) > (number + 1) * self.page_size
        return self._page(f"<table>{table}</table>{more * has_more}", kind)

    def _articles(self, thread, marks=False):
        posts = self.posts_in(thread)
        self.marked_read |= {post.id for post in posts if marks}
        return "".join(
            f'<article data-post-id="{post.id}">'
            f'<div id="post-content-{post.id}">{post.message}</div>'
            f'<a href="{self.thread_address(thread)}#p{post.id}">Permalink</a></article>'
            for post in posts
        )

    def _post_form(self, request):
        form = request.form
        forum = int((form or request.query)["forum"])
        if FORUMS[_hers(forum)][2] != "general":
            return 404, self._page('<p class="errormessage">You may not post here</p>')[1]
        if form.get("sesskey") == self.sesskey:
            self.mod_forum_add_discussion(forum, form["subject"], form["message[text]"])
            return self._redirect(f"/mod/forum/view.php?f={forum}")
        return self._page(
            f'<form method="post"><input type="hidden" name="forum" value="{forum}">'
            f'<input type="hidden" name="sesskey" value="{self.sesskey}"><input name="subject">'
            '<textarea name="message[text]"></textarea></form>'
        )

    def _participants(self):
        options = {
            f'<option value="{role}">{name}</option>' for _, role, _, name in PEOPLE.values()
        }
        rows = "".join(
            f'<tr><th><a href="{self.root}/user/view.php?id={id_}">{name}</a></th>'
            f"<td>{role}</td></tr>"
            for id_, (name, _, _, role) in PEOPLE.items()
        )
        return self._page(
            f'<select data-field-name="roles">{"".join(options)}</select><table id="participants">'
            '<thead><tr><th>Name</th><th><a data-column="roles">Roles</a></th></tr></thead>'
            f"<tbody>{rows}</tbody></table>"
        )

    def _page(self, body, kind="", user=HER):
        config = {"wwwroot": self.root, "sesskey": self.sesskey if user else "none", "userId": user}
        script = json.dumps(config, separators=(",", ":")).replace("/", "\\/")
        page = (
            f"<!DOCTYPE html><title>Moodle</title><script>var M = {{}}; M.cfg = {script};</script>"
        )
        page += f'<body class="{kind and "forumtype-" + kind}">{body}'
        return 200, page.encode(), {"Content-Type": "text/html; charset=utf-8"}

    def _redirect(self, path, session=""):
        cookie = {"Set-Cookie": f"MoodleSession={session}; path={self.folder}/"} if session else {}
        return 303, b"", {"Location": self.root + path, "X-Redirect-By": "Moodle"} | cookie


def _hers(forum):
    if FORUMS[forum][0] not in COURSES:
        raise RefusalError("requireloginerror")
    return forum


def _text(subject):
    if re.search(r"<\S", subject) or len(subject) > 255:
        raise RefusalError("invalidparameter")
    return subject


def _exported(post):
    return {
        "id": post.id,
        "parentid": post.parent,
        "subject": re.sub(r"&(?!#?\w+;)", "&amp;", post.subject),
        "message": post.message,
        "author": {"id": post.author, "fullname": PEOPLE[post.author][0]},
        "timecreated": post.created,
        "isprivatereply": bool(post.private_to),
        "attachments": post.files,
    }
