"""The element's clock and speed, in Chromium.

A script answers the example host through 300 ms of lag. The true delay uses nothing of the
element's: it runs from the browser's own record of the paint to the script's clock at the click.
"""

import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from msggen import Agent, Program

PORT, ANSWERS, LAG_MS = 8731, 60, 300
HOST = Path(__file__).parents[2] / "examples" / "web_host.py"
# Element Timing does not see into a shadow root, so a text outside changes in the same frame.
WATCH = """() => {
    window.element = document.querySelector("msggen-message");
    const show = element.show.bind(element), probe = document.createElement("div");
    document.querySelector("h1").append(probe);
    element.show = (...given) => {
        window.asked = performance.now();
        window.painted = new Promise((done) => window.onPaint = done);
        probe.innerHTML = `<p elementtiming style="position:fixed;top:0;right:0">${asked}</p>`;
        return window.shown = show(...given);
    };
    new PerformanceObserver((list) => onPaint(list.getEntries().at(-1).renderTime))
        .observe({type: "element"});
    addEventListener("msggen-choose", () => window.painted = null, true);
}"""
SHOW = "async ([m, p]) => { await element.show(m, p); return await painted - asked; }"


def report(title: str, values: list[float]) -> None:
    low, middle, high = min(values), statistics.median(values), max(values)
    print(f"{title}: median {middle:.0f} ms, from {low:.0f} to {high:.0f} ({len(values)} times)")


def clock_errors(page) -> list[float]:
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    lag = {"offline": False, "latency": LAG_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", lag)
    delays, errors = random.Random(0), []
    page.get_by_text("begin").click()
    for _ in range(ANSWERS):
        page.wait_for_function("window.painted")
        painted = page.evaluate("async () => performance.timeOrigin + await painted") / 1000
        page.mouse.down()
        time.sleep(delays.uniform(0.3, 1.2))
        with page.expect_request("**/turn") as sent:
            clicked = time.time()
            page.mouse.up()
        errors.append(1000 * (sent.value.post_data_json["answer"]["seconds"] - (clicked - painted)))
    page.wait_for_function("window.painted")
    return errors


def long_program(page) -> None:
    text = "".join(f"  total{n} := total{n - 1} + weight[{n}] * 2;\n" for n in range(1, 5001))
    program, agent, lines = Program(text), Agent(), random.Random(0).sample(range(1, 5000), 20)
    said = [agent.say("Choose {}.", program.line(line)).to_dict() for line in lines]
    new = [page.evaluate(SHOW, [message, text + message["id"]]) for message in said]
    report("show to paint, a new program of 5,000 lines", new)
    page.evaluate(SHOW, [None, text])
    report("show to paint, the same program", [page.evaluate(SHOW, [m, text]) for m in said])


def main() -> None:
    command = [sys.executable, HOST, str(PORT)]
    host = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    try:
        if not any("running on" in line for line in host.stderr):
            sys.exit(f"The host did not start. Is port {PORT} free?")
        with sync_playwright() as driver:
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"http://127.0.0.1:{PORT}")
            page.wait_for_function("document.querySelector('msggen-message').seconds > 0")
            page.evaluate(WATCH)
            report("recorded time less true delay", clock_errors(page))
            long_program(page)
    finally:
        host.terminate()


if __name__ == "__main__":
    main()
