"""The page, in real Chromium."""

import json
from pathlib import Path

import file_keyring
from course import ADVICE, BOOTS, POND, post, thread
from listener import Computer
from loopback import serving
from moodle_replay import PASSWORD, TOKEN, USER, replaying

import icare.app

CODE = '\tif a < b && c:\n\n        print("</pre> &amp;")   '


def headings(page):
    found = page.locator("h1, main :is(h2, h3, h4, h5, h6)")
    return found.evaluate_all("all => all.map(each => each.tagName + ' ' + each.textContent)")


def hostile_bodies(site):
    return [
        f"<script src='{site}/s.js'></script><script>alert(1)</script><p>Script.</p>",
        f"<img src='{site}/a.png' onerror='alert(1)' alt='A \"pond\" <b>'><img src='{site}/b.png'>",
        f"<link rel=stylesheet href='{site}/c.css'><style>@import '{site}/d.css'</style>Style.",
        f"<p style='color:#eee;background:url({site}/e.png)' id=contents onclick=alert(1)>Pale.",
        f"<iframe src='{site}/f'></iframe><video autoplay src='{site}/g' poster='{site}/h'>",
        f"<meta http-equiv=refresh content='0;url={site}/i'><base href='{site}/'>Refresh.",
        f"<svg onload=alert(1)><image href='{site}/j'/></svg><object data='{site}/k'></object>",
        "<a href='JaVa\tScript:alert(1)'>One</a> <a href='data:text/html,x'>two</a> "
        "<a href='file:///notes'>three</a> <a href='/relative'>four</a> <a href='http://['>5</a>",
        f"<a href='{site}/l'></a><a href='{site}/\" onfocus=\"alert(1)'>Quoted.</a>",
        "</article></main><h1>Loud</h1><h6></h6><main><nav>Landmarks.<plaintext><!--",
        f"<form action='{site}/m'><input autofocus onfocus=alert(1)><button></button></form>Form.",
        "<math><mtext><table><mglyph><style><img src=x onerror=alert(1)></style></mtext></math>",
        rf"\(\href{{{site}/n}}{{x}}\) and \(\text{{&lt;img src=x onerror=alert(1)&gt;}}^2\)",
        "<table><tr><th></th><th>A</th></tr><tr><td colspan=9>B</td></tr><tr><td><td>C</table>",
        "<li>Stray item<dd>and term</dd><details><summary></summary>Hidden.</details>",
        "<blockquote>" * 400 + "Deep." + "<div>" * 400,
        "",
    ]


def test_topics_are_nested_headings_and_each_post_says_whom_it_answers(exported, audited):
    page = audited(exported("html", POND), "dark")
    assert [each[:5] for each in headings(page)] == ["H1 Po", "H2 1.", "H3 2.", "H4 3.", "H3 4."]
    assert page.locator("nav > ul > li > ul > li > ul a").count() == 1
    assert page.locator("article header").all_inner_texts()[:2] == [
        "Ana Ruiz, 4 March 2021",
        "Lee Park, staff, to Ana",
    ]
    page.get_by_role("link", name="to Lee").click()
    assert "six pond samples" in page.locator(":target").inner_text()
    assert page.locator("article").count() == len(POND["posts"])


def test_the_demo_among_other_boards_and_languages(exported, audited):
    demo = Path(icare.app.__file__).with_name("demo.jsonl").read_text(encoding="utf-8")
    exported("json", *map(json.loads, demo.splitlines()), name="demo.jsonl")
    spanish = "No sé cuántas muestras hay que tomar para el informe, y por eso lo pregunto aquí."
    foreign = [
        thread("es", "Muestras", post("1", None, "Eva", spanish)),
        thread("ja", "池の調査", post("1", None, "", "池の 標本は いくつ 必要ですか")),
    ]
    page = audited(exported("html", ADVICE, BOOTS, *foreign))
    assert page.locator("html").get_attribute("lang") == "en"
    assert page.locator("section[lang=es] article > p").inner_text() == spanish
    assert page.locator("section[lang=es] header").get_attribute("lang") == "en"
    assert headings(page)[1:3] == ["H2 Data 101, a fictional course", "H3 Bike-share report"]


def test_formulas_tables_lists_and_code_keep_their_meaning(exported, audited):
    body = (
        "It costs $5 or $6, and $\\frac{a}{b^2}$ but $\\frac{1}{x$ is broken.\n\n"
        "$$\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}$$\n\n"
        "| Jar | Depth |\n|---|---|\n| [A](https://example.org/a) | $x^2$ |\n| B | 4 |\n\n"
        f"3. Rinse\n4. Fill\n\n```\n{CODE}\n```\n\n![A full jar](https://example.org/j.png)"
    )
    page = audited(
        exported("html", thread("t", "T", post("1", None, "A", body, format="markdown")))
    )
    assert page.locator("math").count() == 3
    assert page.locator("mfrac > msup > mn").text_content() == "2"
    assert page.locator("math[display=block] mtd").count() == 4
    assert "It costs $5 or $6" in page.inner_text("article")
    assert page.locator("p > code").inner_text() == "\\frac{1}{x"
    assert page.get_by_role("columnheader").all_inner_texts() == ["Jar", "Depth"]
    assert page.get_by_role("rowheader").all_inner_texts() == ["A", "B"]
    assert page.locator("ol > li[value='4']").inner_text() == "Fill"
    assert page.locator("pre").text_content() == CODE
    image = page.get_by_role("link", name="Image: A full jar")
    assert image.get_attribute("href") == "https://example.org/j.png"


def test_hostile_markup_runs_nothing_loads_nothing_and_keeps_the_outline(exported, audited):
    with serving() as server:
        bodies = hostile_bodies(server.address)
        name = f"</title><img src='{server.address}/o'>"
        files = [{"name": name, "address": "javascript:alert(1)"}]
        threads = [
            thread(
                f'"><{form}>',
                name,
                post('"0', None, name, "Start.", attachments=files),
                *(post(f"<{n}", '"0', name, b, format=form) for n, b in enumerate(bodies)),
            )
            for form in ("html", "markdown", "text")
        ]
        page = audited(exported("html", *threads))
        assert server.received == []
    assert page.locator("main > section > article").count() == 3 * (len(bodies) + 1)
    assert page.locator("article :is(h1, h2, h3, h4, h5, h6, [id], [style])").count() == 0
    assert page.locator("script, img, iframe, svg, form, object, video, base").count() == 0
    schemes = page.locator("a:not([href^='#'])").evaluate_all("all => all.map(a => a.protocol)")
    assert set(schemes) == {"http:"}
    assert all(word in page.inner_text("section") for word in ("Loud", "Pale.", "Deep.", "Hidden."))


def test_a_real_moodle_forum(shared, tmp_path, audited):
    computer = Computer(tmp_path)
    computer.variables |= file_keyring.environment(tmp_path / "keyring")
    computer.options.append("--set=network.pause=0")
    with replaying(shared) as moodle:
        computer.lines("add", moodle.address(72), "--user", USER, typed=PASSWORD)
    result = computer.run("export", "--html")
    assert "private post" in result.stderr
    assert not any(secret in result.stdout for secret in (TOKEN, PASSWORD, "DUMMY"))
    page = audited(result.stdout)
    assert page.locator("math").count()
    assert page.get_by_role("columnheader").count()
