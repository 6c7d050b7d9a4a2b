import json
from urllib.parse import urlsplit

import pytest
from loopback import serving
from sample_routes import replay
from student import Student, check_expected

from icare.text.blocks import Kind
from icare.text.parse import parse_body
from scrapers.errors import NotSentError, ServerFaultError, SignInError, SourceError, WithheldError
from scrapers.platforms.openedx_addresses import place_of
from scrapers.signing_in.ways import sign_in
from scrapers.site import BrowserView

KEY = "course-v1:Uni+Bio+1"
API = "/api/discussion/v1"


def item(item_id, author="ana", **more):
    return {"id": item_id, "author": author, "raw_body": f"Note {item_id}."} | more


def listing(*results, more=False):
    return {"results": results, "pagination": {"next": "https://lms.invalid/" if more else None}}


def serve(site, *threads):
    site.routes[f"{API}/threads/"] = listing(*threads)
    site.routes |= {f"{API}/threads/{thread['id']}/": thread for thread in threads}


@pytest.fixture
def student(site):
    courses = [
        {"course_id": KEY, "course_name": "Cells"},
        {"course_id": "course-v1:Uni+Old+1", "course_end": "2001-01-01T00:00:00Z"},
    ]
    site.routes |= {
        "/api/user/v1/me": {"username": "ana"},
        "/api/enrollment/v1/enrollment": (
            200,
            [{"is_active": True, "course_details": c} for c in courses],
        ),
        "/csrf/api/v1/token": (200, {"csrfToken": "guard"}, {"Set-Cookie": "csrftoken=c; Path=/"}),
        f"{API}/comments/": listing(item("r", child_count=1)),
        f"{API}/comments/r/": listing(item("c", parent_id="r")),
    }
    serve(site, item("t", type="discussion", comment_count=3))
    return Student(f"{site.address}/courses/{KEY}/discussion/forum")


def test_the_samples(site, shared):
    folder = shared / "platforms" / "samples" / "openedx"
    replay(site, folder)
    student = Student(f"{site.address}/discussions/course-v1:Ex+M1+2026/posts/t1")
    student.sync()
    check_expected(student.threads, folder / "expected.json")
    assert student.forum.title == "Ex M1 2026"


@pytest.mark.parametrize(
    ("path", "place"),
    [
        (f"/discussions/{KEY}/posts", (KEY, "", "")),
        (f"/{KEY}/my-posts/5f", (KEY, "", "5f")),
        (f"/{KEY}/category/Week 1/posts/5f", (KEY, "", "5f")),
        ("/discussions/course-v1%3AUni%2BBio%2B1/topics/labs/posts/5f", (KEY, "labs", "5f")),
        (f"/courses/{KEY}/discussion/forum/labs/threads/5f", (KEY, "", "5f")),
        ("/courses/Uni/Bio/1/discussion/forum", ("Uni/Bio/1", "", "")),
        (f"/learning/course/{KEY}/home", (KEY, "", "")),
    ],
)
def test_addresses_as_pasted(path, place):
    found = place_of(urlsplit(f"https://lms.invalid{path}"))
    assert found == place
    assert place_of(urlsplit(found.forum("https://lms.invalid"))) == found._replace(thread="")


def test_the_apps_host_tells_where_the_api_is(site, student):
    with serving() as apps:
        apps.routes["/api/mfe_config/v1"] = {"LMS_BASE_URL": site.address}
        from_app = Student(f"{apps.address}/discussions/{KEY}/posts")
        apps.asked.clear()
        assert (from_app.sync(), apps.asked) == (["t"], [])
    assert [from_app.forum] == student.site.forums()


def test_the_front_page_gives_her_current_courses(site, student):
    site.routes["/"] = (200, b"<html></html>", {"Set-Cookie": "openedx-language-preference=en"})
    visitor = Student(site.address)
    assert [forum.title for forum in visitor.site.find(visitor.address).forums] == ["Cells"]


def test_a_question_is_read_from_both_lists_through_all_their_pages(site, student):
    by_staff = item("a", "bo", endorsed=True, endorsed_by_label="Staff", author_label="Staff")
    own_secret = item("d", None, editable_fields=["anonymous"])
    pages = {
        ("True", "1"): listing(by_staff, item("b", "cy", endorsed=True)),
        ("False", "1"): listing(item("r", child_count=2), more=True),
        ("False", "2"): listing(own_secret),
    }
    site.routes[f"{API}/comments/"] = lambda request: request.answer(
        200, pages[request.query["endorsed"], request.query["page"]]
    )
    child = item("c", "cy", parent_id="r", anonymous_to_peers=True)
    site.routes[f"{API}/comments/r/"] = [
        listing(child, more=True),
        listing(item("e", parent_id="r", is_deleted=True)),
    ]
    serve(site, item("t", type="question", closed=True))
    student.sync()
    thread = student.threads["t"]
    assert thread.flags == {"question", "locked"}
    assert [(post.id, post.parent, post.author, post.flags) for post in thread.posts] == [
        ("t", None, "ana", {"mine"}),
        ("a", "t", "bo", {"staff", "accepted", "endorsed"}),
        ("b", "t", "cy", {"accepted"}),
        ("r", "t", "ana", {"mine"}),
        ("c", "r", None, {"anonymous"}),
        ("e", "r", None, {"mine", "deleted"}),
        ("d", "t", None, {"mine", "anonymous"}),
    ]


@pytest.mark.parametrize(
    "body", ["Is $$a*b*c$$ so?", "Is [mathjaxinline]a*b*c[/mathjaxinline]?", r"<p>\(a*b*c\)</p>"]
)
def test_a_lone_post_comes_from_the_list_with_its_maths_whole(site, student, body):
    serve(site, item("t", comment_count=1, raw_body=body, rendered_body="a<em>b</em>c"))
    student.sync()
    [post] = student.threads["t"].posts
    blocks = parse_body(post.body, post.format)
    assert [block.text for block in blocks if block.kind is Kind.MATHS] == ["a*b*c"]
    assert not any("comments" in path for path in site.asked)


def test_a_routine_sync_is_one_request_and_a_deleted_thread_goes(site, student):
    student.sync()
    site.received.clear()
    assert (student.sync(), len(site.received)) == ([], 1)
    serve(site)
    del site.routes[f"{API}/threads/t/"]
    student.sync()
    assert student.threads == {}


def test_a_course_that_is_closed_to_her_deletes_nothing(site, student):
    student.sync()
    site.routes.clear()
    with pytest.raises(WithheldError, match="nothing at that address"):
        student.site.thread(student.forum.key, "t", {})


@pytest.mark.parametrize(
    ("answer", "me", "kind"),
    [
        ((401,), (401,), SignInError),
        ((403,), (403,), SignInError),
        ((403,), {"username": "ana"}, WithheldError),
        ({"results": "nonsense"}, {"username": "ana"}, ServerFaultError),
    ],
)
def test_a_list_that_fails(site, student, answer, me, kind):
    site.routes |= {f"{API}/threads/": answer, "/api/user/v1/me": me}
    with pytest.raises(SourceError) as caught:
        student.sync()
    assert caught.type is kind


def test_a_password_and_a_token(site, student):
    site.routes["POST /api/user/v1/account/login_session/"] = [
        (400, {"success": False}),
        (200, {"success": True}, {"Set-Cookie": "sessionid=hers; Path=/"}),
    ]
    with pytest.raises(SignInError, match="password"):
        sign_in(student.site, "password", "ana@school.invalid", "wrong")
    assert sign_in(student.site, "password", "ana@school.invalid", "made-up") == "ana"
    assert site.received[-2].headers["X-CSRFToken"] == "guard"
    assert "sessionid=hers" in site.last_headers["Cookie"]
    sign_in(student.site, "token", secret="issued")
    assert site.last_headers["Authorization"] == "Bearer issued"


def test_the_browser_sign_in_can_end_on_the_apps_host(site, student):
    site.routes["/api/user/v1/me"] = [(401,), {"username": "ana"}]
    take = student.site.browser_sign_in().take
    assert not take(BrowserView({"sessionid": "guest"}, [], "", {}))
    assert take(BrowserView({"sessionid": "hers"}, [], "", {}))


def reply(student, parent):
    student.sync()
    thread = student.threads["t"]
    return student.site.reply(student.forum.key, thread, thread.posts[parent], "a < b\n& c", {})


@pytest.mark.parametrize(("parent", "under"), [(0, None), (1, "r"), (2, "r")])
def test_a_reply_goes_no_deeper_than_the_site_allows(site, student, parent, under):
    site.routes[f"POST {API}/comments/"] = {"id": "new"}
    assert reply(student, parent).id == "new"
    sent = json.loads(site.received[-1].body)
    assert sent.pop("parent_id", None) == under
    assert sent == {"thread_id": "t", "raw_body": "<p>a &lt; b<br>&amp; c</p>"}
    assert site.last_headers["Referer"] == f"{site.address}/"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((403, {"developer_message": "Discussions are in a blackout period."}), "blackout"),
        ((400, {"field_errors": {"raw_body": {"developer_message": "Blank."}}}), "Blank"),
        ((400, {"field_errors": {"captcha_token": {}}}), "CAPTCHA"),
        ((429,), "too many"),
    ],
)
def test_a_refused_reply_names_the_cause(site, student, answer, cause):
    site.routes[f"POST {API}/comments/"] = answer
    with pytest.raises(NotSentError, match=cause):
        reply(student, 0)


def test_a_new_thread_goes_in_the_boards_topic_or_else_the_courses_first(site, student):
    site.routes[f"{API}/course_topics/{KEY}"] = {
        "non_courseware_topics": [{"id": "course", "name": "General"}],
        "courseware_topics": [{"id": None, "children": [{"id": "labs", "name": "Lab work"}]}],
    }
    site.routes[f"POST {API}/threads/"] = {"id": "new"}
    heard = []
    for path in ("posts", "topics/labs"):
        [forum] = student.site.find(urlsplit(f"{site.address}/{KEY}/{path}")).forums
        note = student.site.start_thread(forum.key, "Why?", "Hello", {}).note
        heard.append((forum.title, json.loads(site.received[-1].body)["topic_id"], note))
    assert heard == [("Cells", "course", "It is under General."), ("Lab work", "labs", "")]
