"""`auditors dashboard`."""

import runpy
import sys
from importlib.resources import files

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="The port (8501, or the next free one).")
@click.option("--address", default="127.0.0.1", metavar="HOST", help="Where to listen (127.0.0.1: this machine only).")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def command(port: int | None, address: str, no_browser: bool) -> None:
    """Serve the dashboard until Ctrl-C."""
    if not address.strip():  # which Streamlit would take to mean every interface
        raise click.UsageError("The address is empty.")
    # Flags outrank any Streamlit configuration that the current folder holds for some other app.
    flags = [f"--server.address={address}", "--server.showEmailPrompt=false", "--browser.gatherUsageStats=false"]
    if port:
        flags.append(f"--server.port={port}")
    if no_browser:
        flags.append("--server.headless=true")
    from auditors.sources.background import BACKGROUND  # slow to load, and `--help` needs none of it

    BACKGROUND.start()  # the app would only once someone opens a page
    # `python -m streamlit run`, but in this process, so that whatever stops the command stops the server.
    sys.argv[1:] = ["run", str(files("dashboard") / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")
