"""`auditors check`."""

from typing import Any

import click

from auditors.analytics.gate import Rate, check_calls
from auditors.cli.console import DONE, FAILED, Progress, tell, tell_skipped
from auditors.cli.options import grading, reading, working
from auditors.labels import counted
from auditors.readers import Input
from auditors.text.printable import one_line

_OVER_A_LIMIT = 1
_WORDS = {
    "bald": ("Bald requests", "graded call"),
    "unaddressed": ("Unaddressed grievances", "answerable complaint"),
    "non_apology": ("Non-apologies", "answerable complaint"),
}


@click.command()
@click.option("--max-bald-rate", type=float, metavar="SHARE", help="Of graded calls, those with a bald request.")
@click.option("--max-unaddressed-rate", type=float, metavar="SHARE", help="Of complaints, those with no apology.")
@click.option("--max-non-apology-rate", type=float, metavar="SHARE", help="Of complaints, those that were deflected.")
@reading
@grading
@working
def command(inputs: list[Input], **choices: Any) -> int:
    """Grade test calls against limits from 0 to 1, and print the offending sentences.

    Exit status: 0 within every limit; 1 above one; 2 if any input was skipped or no call was graded.
    """
    if all(value is None for name, value in choices.items() if name.startswith("max_")):
        raise click.UsageError("Give at least one limit, such as --max-bald-rate 0.05.")
    with Progress("Grading") as progress:
        result = check_calls(*inputs, **choices, progress=progress)
    for skipped in result.skipped:
        tell_skipped(skipped)
    if result.not_graded:
        tell(f"{counted(result.not_graded)} could not be graded, and entered no rate.")
    if not result.graded:
        tell("Error: no call was graded, so the check cannot pass.")
        return FAILED
    for rate in result.rates:
        _print_rate(rate)
    if not result.conclusive:
        tell("Error: some input was skipped, so the check cannot pass.")
        return FAILED
    return DONE if result.passed else _OVER_A_LIMIT


def _print_rate(rate: Rate) -> None:
    title, noun = _WORDS[rate.name]
    if not rate.total:
        print(f"--    {title}: not tested, as no call holds a complaint that the agent could answer")
        return
    share = f"{rate.count:,} of {counted(rate.total, noun)} ({rate.value:.1%})"
    print(f"{'OVER' if rate.exceeded else 'ok':<5} {title}: {share}; the limit is {100 * rate.limit:g}%")
    if rate.exceeded:
        for offence in rate.offences:
            place = f"{offence.source}, call {offence.call_id}, turn {offence.turn_index}"
            print(" " * 6 + one_line(f"{place}: {offence.sentence}"))
