"""<msggen-message> in a browser."""

import pytest

from msggen import Mark, Message, Program, Reference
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


LONG = "".join(f"\tvalue{n} := {'value + ' * (n % 30)}{n};\n" for n in range(1, 5001))


def test_marks_lie_on_their_characters_and_go_with_their_message(host):
    program = Program(ODD)
    across = program.span(ODD.index("then"), ODD.index("(total"))
    show(host, ODD, ("highlight", program.find("字e\u0301")), ("arrow", across))
    assert host.locator("mark.highlight").all_text_contents() == ["字e\u0301"]
    assert host.locator("mark.arrow").all_text_contents() == ["then", "", "\twriteln"]
    assert host.locator("mark.tip").all_text_contents() == ["then"]
    show(host, ODD)
    assert host.locator("mark").count() == 0


def test_text_stays_text(host):
    attack = "<img src=x onerror=alert(1)>\u202e\x1b"
    show(host, {attack: attack}, text=attack)
    assert host.locator("img").count() == 0
    assert host.get_by_text("<img src=x onerror=alert(1)>\ufffd␛").count() == 3


def test_a_click_past_a_line_is_its_end_and_one_on_its_number_is_the_line(host, middle_of):
    show(host, ODD)
    x, y = middle_of(host, ODD, ODD.index("then"))
    host.mouse.click(x + 300, y)
    host.get_by_text("2", exact=True).click()
    line = Program(ODD).line(2)
    places = [(place["start"], place["end"]) for place in chosen(host)]
    assert places == [(line.end, line.end), (line.start, line.end)]


def test_a_drag_a_double_click_and_a_held_key_choose_nothing_more(host, middle_of):
    show(host, ODD)
    x, y = middle_of(host, ODD, ODD.index("then"))
    host.mouse.move(x - 60, y)
    host.mouse.down()
    host.mouse.move(x, y)
    host.mouse.up()
    assert chosen(host) == []
    host.mouse.dblclick(x, y)
    host.keyboard.down("Enter")
    host.keyboard.down("Enter")
    assert [place["by"] for place in chosen(host)] == ["mouse", "keyboard"]


@pytest.mark.parametrize(
    ("keys", "text", "line"),
    [
        ("ArrowDown", "s", 1),
        ("ArrowDown End", ";", 1),
        ("ArrowDown End ArrowRight", "", 1),
        ("ArrowDown End ArrowRight ArrowRight", "if", 2),
        ("ArrowDown ArrowLeft ArrowUp", "s", 1),
        ("2 ArrowLeft ArrowLeft Shift+ArrowLeft Shift+ArrowLeft", "e\u0301", 1),
        ("9 9 ArrowRight", "(", 4),
        ("Control+End End ArrowRight ArrowRight", "", 4),
    ],
)
def test_keys_lead_to_places(host, keys, text, line):
    show(host, ODD)
    press(host, f"Tab {keys} Enter")
    [place] = chosen(host)
    assert (ODD[place["start"] : place["end"]], place["line"]) == (text, line)


def test_a_screen_reader_with_no_keys_has_buttons(host):
    show(host, ODD)
    for name in ("Next line", "Next line", "Next word", "Choose this place"):
        host.get_by_role("button", name=name).dispatch_event("click")
    assert [place["offset"] for place in chosen(host)] == [ODD.index("a <=")]


def test_a_long_program_scrolls_to_a_mark_and_says_what_is_in_sight(host):
    program = Program(LONG)
    for number in (4321, 17, 2500, 5000):
        show(host, LONG, ("highlight", program.find(f"value{number}")))
        seen = host.evaluate("told['msggen-visible'].at(-1)")
        assert number - 30 < seen["firstLine"] <= number <= seen["lastLine"] < number + 30
        first, last = program.line(seen["firstLine"]), program.line(seen["lastLine"])
        assert (seen["start"], seen["end"]) == (first.start, last.end)
    show(host, LONG)
    assert host.evaluate("element.visible") == seen
    host.locator(".msggen-code").evaluate("box => box.scrollTop = 0")
    host.wait_for_function("told['msggen-visible'].at(-1).firstLine === 1")


def test_a_mark_is_brought_into_a_small_window(new_page):
    page = hosted(new_page(viewport={"width": 320, "height": 256}))  # 400% of 1280 by 1024
    program = Program(LONG)
    for number in range(1, 8):
        show(page, LONG, ("arrow", program.find(f"value{number}")))
        box = page.locator("mark").bounding_box()
        assert 0 < box["y"] < 256 - box["height"]


@pytest.mark.parametrize(
    "hide",
    [
        "hidden => element.hidden = hidden",
        """value => {
            Object.defineProperty(document, "hidden", {value, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
    ],
    ids=["element", "tab"],
)
def test_the_clock_stands_while_nothing_can_be_seen(host, hide):
    frames = "async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame); }"
    readings = []
    show(host, ODD)
    for hidden in (True, True, False):
        host.evaluate(hide, hidden)
        host.evaluate(frames)
        readings.append(host.evaluate("element.seconds"))
    assert 0 < readings[0] == readings[1] < readings[2]


def test_the_clock_starts_at_the_paint_and_nothing_is_chosen_before_it(host):
    show(host, ODD)
    press(host, "Tab ArrowDown")
    early = """text => {
        element.show({id: "next", text: "Next.", marks: []}, text);
        const enter = new KeyboardEvent("keydown", {key: "Enter"});
        element.shadowRoot.activeElement.dispatchEvent(enter);
        return element.seconds;
    }"""
    assert host.evaluate(early, ODD) == 0
    assert chosen(host) == []


def test_the_default_labels_are_the_english_ones(host):
    defaults = host.evaluate("element.labels")
    assert defaults == {key: labels()[key] for key in defaults} | {"symbols": {}}


def test_each_file_has_its_name_its_marks_and_its_own_places(host, middle_of):
    one, two = Program(LONG, name="one.pas"), Program(LONG + "halt", name="two.pas")
    targets = one.find("value900"), two.find("halt")
    said = [Reference(span, "it", 1, {}, (), [Mark("arrow", span)]) for span in targets]
    message = Message("m", "{} and {}", said).to_dict()
    call = "([message, program]) => element.show(message, program)"
    with pytest.raises(Exception, match=r"needs .* for one\.pas and two\.pas"):
        host.evaluate(call, [message, LONG])
    host.evaluate(call, [message, {one.name: one.text, two.name: two.text}])
    for target in targets:
        mark = host.get_by_role("application", name=target.program.name).locator("mark")
        assert mark.text_content() == target.text
        assert 0 < mark.bounding_box()["y"] < host.viewport_size["height"]
    host.mouse.click(*middle_of(host, two.text, len(LONG), file=1))
    assert [(place["file"], place["offset"]) for place in chosen(host)] == [("two.pas", len(LONG))]


def test_the_keys_start_near_a_mark_that_was_scrolled_to(host):
    show(host, LONG)
    press(host, "Tab ArrowDown")
    show(host, LONG, ("arrow", Program(LONG).find("value4000")))
    press(host, "ArrowDown Enter")
    assert 3980 < chosen(host)[0]["line"] <= 4000
