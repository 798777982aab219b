"""Installs the last commit from a wheel and from a git URL, and uses each install far from the checkout."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import venv
import zipfile
from contextlib import chdir, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHECKOUT = Path(__file__).resolve().parent.parent
PACKAGES = ("auditors", "dashboard", "sample_calls")
PATIENCE_SECONDS = 120


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build_wheel() -> Path:
    """From a clone, so that no file left in the checkout can stand in for one that the build misses."""
    run("git", "clone", "-q", CHECKOUT, "clone")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", "clone")
    (wheel,) = Path("dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        absent = set(run("git", "-C", "clone", "ls-files", *PACKAGES).splitlines()) - set(archive.namelist())
    assert not absent, f"The wheel lacks {sorted(absent)}"
    return wheel


def check_analyze(auditors: Path) -> None:
    turns = [{"speaker": "agent", "text": "Spell your name."}, {"speaker": "callee", "text": "It is Sam."}]
    Path("call.json").write_text(json.dumps({"transcript": turns}), encoding="utf-8")
    card = json.loads(run(auditors, "analyze", "call.json", "--format", "jsonl"))
    assert card["politeness"]["verdict"] == "MIXED", card


def check_dashboard(auditors: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen([auditors, "dashboard", "--port", str(port), "--no-browser"]) as server:
        try:
            wait_for(port, server)
            check_first_page(f"http://127.0.0.1:{port}")
        finally:
            server.terminate()


def wait_for(port: int, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.2)
    raise AssertionError("The dashboard did not start")


def check_first_page(address: str) -> None:
    requested: list[str] = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("request", lambda request: requested.append(request.url))
        page.goto(address)
        expect(page.get_by_test_id("stVegaLiteChart").first).to_be_visible(timeout=1000 * PATIENCE_SECONDS)
        expect(page.locator("body")).to_contain_text("sample", ignore_case=True)
        expect(page.get_by_test_id("stException")).to_have_count(0)
    elsewhere = [url for url in requested if not url.startswith((address, "data:", "blob:"))]
    assert not elsewhere, f"The page asked for {elsewhere}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(AUDITORS_STORE=f"{folder}/store", XDG_CONFIG_HOME=f"{folder}/config")
        venv.create("venv", with_pip=True)
        pip, auditors = Path("venv/bin/pip").absolute(), Path("venv/bin/auditors").absolute()
        for number, source in enumerate((build_wheel(), f"git+{CHECKOUT.as_uri()}")):
            os.environ.update(XDG_CACHE_HOME=f"{folder}/cache-{number}")  # each install grades its own samples
            run(pip, "install", "-q", source)
            check_analyze(auditors)
            check_dashboard(auditors)
            run(pip, "uninstall", "-qy", "call-conduct")
            print(f"Works when installed from {source}")


if __name__ == "__main__":
    main()
