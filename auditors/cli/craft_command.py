"""`auditors craft`."""

import click
import msgspec

from auditors.coaching.goals import SCENARIOS, craft
from auditors.text.printable import one_line


@click.command()
@click.option("--scenario", required=True, type=click.Choice(SCENARIOS, case_sensitive=False), help="The template.")
@click.option("--language", default="English", metavar="NAME", help="The language of the call (English).")
def command(scenario: str, language: str) -> None:
    """Print the inputs for CALL-E's plan_call, as JSON."""
    click.echo(msgspec.json.format(msgspec.json.encode(craft(scenario, one_line(language) or "English"))))
