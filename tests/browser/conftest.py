import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import dashboard

APP = Path(dashboard.__file__).with_name("app.py")
PATIENCE = 60  # seconds; a busy machine is slow to start a server
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def without_browser(reason):
    if os.environ.get("AUDITORS_REQUIRE_BROWSER") == "1":
        pytest.fail(f"AUDITORS_REQUIRE_BROWSER is set, but {reason}", pytrace=False)
    pytest.skip(f"Browser test skipped: {reason}")


@pytest.fixture(scope="module")  # Playwright's event loop must not outlast the tests that use it
def browser():
    try:
        from playwright import sync_api
    except ImportError:
        without_browser("Playwright is not installed. Install the dev extra.")
    sync_api.expect.set_options(timeout=PATIENCE * 1000)
    with sync_api.sync_playwright() as playwright:
        for program in [*filter(None, map(shutil.which, BROWSERS)), None]:  # None is Playwright's own
            try:
                browser = playwright.chromium.launch(executable_path=program)
            except sync_api.Error:
                continue
            yield browser
            browser.close()
            return
    without_browser("no Chromium starts here. Put one on PATH, or run `playwright install chromium`.")


@pytest.fixture
def serve(browser, tmp_path):
    """`serve(*flags, **environment)` starts the dashboard on this test's store, and gives its URL."""

    def serve(*flags, **environment):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        cache = dict.fromkeys(("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path / "cache"))
        command = [sys.executable, "-m", "streamlit", "run", APP, f"--server.port={port}", "--server.headless=true"]
        server = subprocess.Popen([*command, *flags], cwd=tmp_path, env=os.environ | cache | environment)
        servers.enter_context(server)
        servers.callback(server.kill)
        deadline = time.monotonic() + PATIENCE
        while server.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return f"http://127.0.0.1:{port}"
            time.sleep(0.1)
        pytest.fail("The dashboard did not start.")

    with ExitStack() as servers:
        yield serve


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` opens a tab. A request beyond loopback is stopped, and fails the test."""
    outside = []

    def is_outside(url):
        return urlsplit(url).hostname not in ("127.0.0.1", "localhost")

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def new_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, "timezone_id": "UTC"} | options)
        contexts.callback(context.close)
        context.set_default_timeout(PATIENCE * 1000)
        context.route(is_outside, refuse)
        return context.new_page()

    with ExitStack() as contexts:
        yield new_page
    assert not outside


@pytest.fixture
def page(new_page):
    return new_page()
