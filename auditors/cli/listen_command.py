"""`auditors listen`."""

import click

from auditors.cli.console import tell
from auditors.cli.options import read_options
from auditors.readers import ReadOptions
from auditors.sources.webhook import PORT, listen
from auditors.store import Store


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, metavar="N", help=f"The port ({PORT}).")
@click.option("--address", default="127.0.0.1", metavar="HOST", help="Where to listen (127.0.0.1: this machine only).")
@read_options
def command(port: int, address: str, options: ReadOptions) -> None:
    """Receive calls by webhook until Ctrl-C, in any shape that `import` reads.

    A post must show the secret in AUDITORS_WEBHOOK_SECRET, or be signed by Retell, ElevenLabs or Bland.
    """
    with Store.open() as store:
        listen(store, address=address, port=port, options=options, tell=tell)
