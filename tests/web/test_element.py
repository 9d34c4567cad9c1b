"""<msggen-message> in a browser."""

import pytest

from msggen import Program
from msggen.web import STATIC, labels

HOST = """<!doctype html><html lang="en"><title>Host</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<script type="module" src="msggen-message.js"></script>
<main><h1>Host</h1><msggen-message></msggen-message></main>"""
LISTEN = """() => {
    window.element = document.querySelector("msggen-message");
    window.told = {"msggen-choose": [], "msggen-visible": []};
    for (const type in told) addEventListener(type, (event) => told[type].push(event.detail));
}"""
ODD = "s := '😀漢字e\u0301';\r\n\tif a <= b then\r\r\twriteln(total, " + "long + " * 30 + "last);\n"


def hosted(page):
    page.route("**/*.{js,css}", lambda r: r.fulfill(path=STATIC / r.request.url.split("/")[-1]))
    page.route("**/", lambda route: route.fulfill(body=HOST, content_type="text/html"))
    page.goto("http://host.test/")
    page.evaluate(LISTEN)
    return page


@pytest.fixture
def host(page):
    return hosted(page)


def show(page, program, *marks, text="Look."):
    marks = [{"style": style, "start": span.start, "end": span.end} for style, span in marks]
    message = {"id": "m", "text": text, "marks": marks}
    page.evaluate("([message, program]) => element.show(message, program)", [message, program])


def chosen(page):
    return page.evaluate("told['msggen-choose']")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


@pytest.mark.parametrize("touch", [False, True])
def test_a_click_gives_the_offset_that_python_has(new_page, middle_of, touch):
    page = hosted(new_page(viewport={"width": 360, "height": 740}, has_touch=touch))
    show(page, ODD, ("arrow", Program(ODD).find("tal")))
    for text, word in [
        ("漢", "漢字e\u0301"),
        (";", ";"),
        ("<", "<="),
        ("al", "total"),
        ("st", "last"),
    ]:
        point = middle_of(page, ODD, ODD.index(text))
        (page.touchscreen.tap if touch else page.mouse.click)(*point)
        place = chosen(page)[-1]
        assert (place["offset"], ODD[place["start"] : place["end"]]) == (ODD.index(text), word)
        assert place["line"] == Program(ODD).span(place["offset"], place["offset"]).line
        assert place["by"] == ("touch" if touch else "mouse")


def test_a_place_is_reached_by_keys_and_each_step_is_spoken(host):
    host.evaluate("labels => element.labels = labels", labels("es"))
    show(host, ODD, ("highlight", Program(ODD).find("<=")))
    voice = host.locator("[aria-live=assertive]")
    press(host, "Tab 2")
    assert voice.text_content().startswith("Línea 2: if a menor")
    press(host, "ArrowRight ArrowRight")
    assert voice.text_content() == f"{labels('es')['symbols']['<=']} (resaltado)"
    press(host, "Enter")
    [place] = chosen(host)
    assert (place["offset"], place["by"]) == (ODD.index("<="), "keyboard")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_page, violations, scheme):
    page = hosted(new_page(color_scheme=scheme, reduced_motion="reduce"))
    find = Program(ODD).find
    show(page, ODD, ("highlight", find("if")), ("blink", find("then")), ("arrow", find("last")))
    press(page, "Tab ArrowDown")
    assert violations(page) == []
