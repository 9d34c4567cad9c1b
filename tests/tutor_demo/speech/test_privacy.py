"""What the libraries for listening leave behind, send and print, in a home of their own."""

import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


@pytest.fixture
def python(tmp_path):
    """The libraries read their settings once, and keep quiet by themselves under CI."""
    (tmp_path / "home").mkdir()
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}

    def run(code, **settings):
        settings |= kept | dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path / "home"))
        command = [sys.executable, "-c", f"from tutor_demo.speech.recogniser import *\n{code}"]
        return subprocess.run(command, env=settings, capture_output=True, text=True)

    return run


@pytest.fixture
def empty_hub():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests.append((self.path, self.headers))
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_listening_writes_no_device_id_and_queues_no_events(python, tmp_path):
    assert python("print(end_of_speech(np.zeros(RATE, 'f')))").stdout == "None\n"
    assert list((tmp_path / "home").rglob("*")) == []


def test_the_hub_is_asked_for_one_fixed_version_and_is_not_told_who_asks(python, empty_hub):
    done = python(
        "Recogniser('openai/whisper-tiny.en', print)",
        HF_ENDPOINT=f"http://127.0.0.1:{empty_hub.server_port}",
        HF_TOKEN="hf_of_a_student",
    )
    assert "The download failed" in done.stderr
    assert empty_hub.requests
    for path, headers in empty_hub.requests:
        assert re.search("/[0-9a-f]{40}", path)
        assert "Authorization" not in headers


def test_a_download_draws_no_progress_bar(python):
    done = python("from huggingface_hub.utils import tqdm; print(*tqdm(range(3)))")
    assert (done.stdout, done.stderr) == ("0 1 2\n", "")
