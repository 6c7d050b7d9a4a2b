"""The manual as one page."""

from pathlib import Path

from icare.export.manual import manual


def test_it_has_every_page_and_is_accessible(audited):
    page = audited(manual())
    pages = {file.stem for file in (Path(__file__).parents[2] / "docs").glob("*.md")}
    assert set(page.eval_on_selector_all("h2", "found => found.map(h => h.id)")) > pages - {
        "README"
    }
