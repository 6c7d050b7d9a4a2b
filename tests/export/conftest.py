"""Exports made in this process, and real Chromium with axe-core to open them in."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from icare.app.adding import find_source, store_file
from icare.app.analysing.exporting import Export, Scope
from icare.app.analysing.language_model import LanguageModel
from icare.app.home import Home

AXE = Path(__file__).parents[2] / "build/axe/node_modules/axe-core/axe.min.js"


@pytest.fixture
def exported(tmp_path):
    """Store some threads as a board, and return the whole library in one form."""
    with closing(Home(tmp_path / "data", None, ["topics.method=paper"])) as home:

        def export(form, *threads, private=False, name="board.jsonl"):
            file = tmp_path / name
            file.write_text("".join(json.dumps(thread) + "\n" for thread in threads))
            store_file(find_source(str(file)), home, print)
            model, scope = LanguageModel(home.settings, print), Scope(home.boards.cards())
            return "".join(Export(home, lambda: model, scope, private, max).pieces(form))

        yield export


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    if not AXE.exists():
        pytest.skip("needs axe-core: npm install --no-save --prefix build/axe axe-core")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield (browser := driver.chromium.launch(executable_path=program))
        browser.close()


@pytest.fixture
def audited(browser, tmp_path):
    """Open a page from its file, with all that is folded open, and hold it to every axe rule."""
    with closing(browser.new_context()) as context:

        def audit(html, scheme="light"):
            file = tmp_path / "export.html"
            file.write_text(html, encoding="utf-8")
            page, requests, complaints = context.new_page(), [], []
            page.on("request", lambda request: requests.append(request.url))
            page.on("console", lambda message: complaints.append(message.text))
            page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
            page.route("http*://**", lambda route: route.abort())
            page.emulate_media(color_scheme=scheme)
            page.goto(file.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            # Whatever only the content security policy had stopped would be a complaint.
            assert (requests, complaints) == ([file.as_uri()], [])
            page.evaluate(AXE.read_text(encoding="utf-8"))
            result = page.evaluate("axe.run({rules: {'color-contrast-enhanced': {enabled: true}}})")
            faults = [(rule["id"], rule["nodes"][0]["html"]) for rule in result["violations"]]
            assert faults == []
            assert "color-contrast-enhanced" in [rule["id"] for rule in result["passes"]]
            assert page.evaluate(
                "[...document.querySelectorAll('a[href^=\"#\"]')]"
                ".every(link => document.getElementById(link.hash.slice(1)))"
            )
            return page

        yield audit
