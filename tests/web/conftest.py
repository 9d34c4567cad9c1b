"""A real browser for the tests of pages. They skip where Chromium or axe-core is missing."""

import shutil
import sys
from pathlib import Path

import pytest

AXE = Path(sys.prefix, "node_modules", "axe-core", "axe.min.js")
QUIET = ["--disable-gpu", "--disable-quic"]


# Playwright keeps an event loop running, which other modules' asyncio.run could not bear.
@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Opens a page in a context of its own, with Playwright's options. A script's error fails."""
    contexts, errors = [], []

    def opened(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def violations():
    """What axe-core finds wrong with a page: `assert violations(page) == []`."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: npm install --no-save --prefix .venv axe-core")

    def found(page):
        page.evaluate(AXE.read_text("utf-8"))
        results = page.evaluate("axe.run()")["violations"]
        return [(result["id"], node["html"]) for result in results for node in result["nodes"]]

    return found


@pytest.fixture
def middle_of():
    """The point of the window at which the element shows the character at an offset."""
    script = r"""(element, [text, offset, file]) => {
        const before = [...text].slice(0, offset).join("").split(/\r\n|\r|\n/);
        const box = element.shadowRoot.querySelectorAll(".msggen-code")[file];
        const row = box.querySelectorAll(".msggen-line")[before.length - 1];
        row.scrollIntoView({block: "nearest"});
        const walker = document.createTreeWalker(row.lastChild, NodeFilter.SHOW_TEXT);
        let unit = before.at(-1).length;
        while (walker.nextNode() && unit >= walker.currentNode.length)
            unit -= walker.currentNode.length;
        const range = new Range();
        range.setStart(walker.currentNode, unit);
        range.setEnd(walker.currentNode, unit + [...text][offset].length);
        const {x, y, width, height} = [...range.getClientRects()].at(-1);
        return [x + width / 2, y + height / 2];
    }"""
    return lambda page, text, offset, file=0: page.locator("msggen-message").evaluate(
        script, [text, offset, file]
    )
