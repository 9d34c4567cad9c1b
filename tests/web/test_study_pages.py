import pytest

from benchmarks.evaluation.participants import Worker, meant
from msggen import Store, study_report

pytest.importorskip("starlette")
pytest.importorskip("uvicorn")

CONSENT = "Universidad <b>Ñ</b> {minutes} {constructor}\n\n¿Aceptas?"
DONE = "https://panel.example/done?cc=C0DE"
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def store(tmp_path):
    return tmp_path / "study.db"


@pytest.fixture
def worker(store, tmp_path):
    (consent := tmp_path / "consent.txt").write_text(CONSENT, "utf-8-sig")
    options = "--rounds", 2, "--consent", consent, "--completion-url", DONE, "--participants", 1
    with Worker(store, *options) as running:
        yield running


class Person:
    """Knows only what the page shows."""

    def __init__(self, page, url, locale="en"):
        self.page, self._locale, self._answered = page, locale, None
        page.add_init_script("""customElements.whenDefined("msggen-message").then((kind) => {
            const {show} = kind.prototype;
            kind.prototype.show = async function (message, text) {
                await show.call(this, message, text);
                window.shown = {message, text};
            };
        })""")
        page.goto(f"{url}?PROLIFIC_PID=5f3a&STUDY_ID=9")

    def begin(self):
        for button in ("#agree", "#channels button", "#resume"):
            self.page.click(button)

    def read(self):
        is_new = "old => window.shown?.message && shown.message.id !== old"
        self.page.wait_for_function(is_new, arg=self._answered)
        shown = self.page.evaluate("shown")
        self._answered, self.text = shown["message"]["id"], shown["text"]
        return meant(shown["message"], self.text, self._locale)

    def type_in(self, place):
        words_before = self.text[: place.start].rpartition("\n")[2].replace(",", " ,").split()
        for key in [*str(place.line), *["ArrowRight"] * len(words_before), "Enter"]:
            self.page.keyboard.press(key)


def outcomes(store):
    with Store(store) as opened:
        return [turn.outcome for turn in opened.turns()]


def test_a_phone_takes_part_by_touch_in_the_browser_s_language(
    worker, store, new_page, middle_of, violations
):
    def check():
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

    page, asked = new_page(locale="es-MX", color_scheme="dark", **PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    person = Person(page, worker.url, "es")
    page.wait_for_selector("#agree")
    assert page.text_content(".prose") == CONSENT and page.get_attribute("html", "lang") == "es"
    for button in ("#agree", "#channels button", "#resume"):
        page.wait_for_selector(button)
        check()
        page.tap(button)
    for number in range(6):
        if number == 4:
            page.tap("#resume")
        place = person.read()
        if number == 5:
            check()
            assert "C0DE" not in page.content()
        page.touchscreen.tap(*middle_of(page, person.text, place.end - 1))
    page.wait_for_selector("#end")
    check()
    assert page.get_attribute("#exit", "href") == DONE and "1 par " in page.inner_text("#result")
    assert [outcome.understood for outcome in outcomes(store)] == [True] * 6
    assert list(study_report(store).by_user) == [page.inner_text("#user")]
    assert all(url.startswith(worker.url) for url in asked)


def test_the_keyboard_alone_is_enough_and_the_focus_follows(worker, store, page, violations):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    person = Person(page, worker.url, "pt")
    page.wait_for_selector("#welcome h1:focus")
    press("Shift+Tab", "End", "Tab", "Enter", "Tab", "Space", "Tab", "Space", "Tab", "Tab", "Enter")
    page.wait_for_selector("#resume:focus")
    press("Enter")
    place = person.read()
    press("Tab", "Enter")
    page.wait_for_selector("#resume:focus")
    assert f"“{place.text}”, na linha {place.line}" in page.inner_text("#advice")
    assert violations(page) == []
    press("Enter")
    for number in range(1, 6):
        if number == 4:
            page.wait_for_selector("#resume:focus")
            press("Enter")
        person.type_in(person.read())
    page.wait_for_selector("#end h1:focus")
    assert [outcome.understood for outcome in outcomes(store)] == [False] + [True] * 5
    with Store(store) as opened:
        assert {tuple(turn.settings.channels) for turn in opened.turns()} == {("line_numbers",)}


def test_a_reload_keeps_the_message_and_its_time_and_a_kill_loses_no_answer(
    worker, store, page, middle_of
):
    person = Person(page, worker.url)
    person.begin()
    place = person.read()
    page.wait_for_timeout(1500)
    page.reload()
    page.wait_for_function("() => window.shown?.message")
    worker.kill()
    page.mouse.click(*middle_of(page, person.text, place.start))
    page.wait_for_selector("#problem:has-text('no connection')")
    page.goto("about:blank")
    worker.__enter__()
    page.goto(f"{worker.url}?PROLIFIC_PID=5f3a")
    page.click("#resume")
    person.read()
    first, second = outcomes(store)
    assert first.understood and first.seconds >= 1.5 and second is None


def test_someone_who_stops_gets_a_result_and_a_latecomer_a_refusal(worker, new_page):
    first, late = Person(new_page(), worker.url), Person(new_page(), worker.url)
    first.begin()
    first.page.on("dialog", lambda dialog: dialog.accept())
    first.page.click("#stop")
    first.page.wait_for_selector("#result:has-text('too few answers')")
    assert not first.page.is_visible("#exit")
    late.page.click("#agree")
    late.page.click("#channels button")
    late.page.wait_for_selector("#problem:has-text('all the participants')")
