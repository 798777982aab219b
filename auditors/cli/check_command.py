"""`auditors check`."""

from typing import Any

import click

from auditors.analytics.gate import LIMITS, Rate, check_calls
from auditors.analytics.measures import MEASURES
from auditors.analytics.wording import POPULATIONS, percent, so_many
from auditors.cli.console import DONE, FAILED, Progress, tell, tell_skipped
from auditors.cli.options import Callback, grading, reading, working
from auditors.labels import counted
from auditors.readers import Input
from auditors.text.printable import one_line

_OVER_A_LIMIT = 1


def _limits(callback: Callback) -> Callback:
    for name, measure in reversed(LIMITS.items()):
        flag = "--" + name.replace("_", "-")
        usual = "" if measure.usual_limit is None else f" The limit is {measure.usual_limit:g} unless you give another."
        callback = click.option(flag, type=float, metavar="SHARE", help=measure.meaning + usual)(callback)
    return callback


@click.command()
@_limits
@reading
@grading
@working
def command(inputs: list[Input], **choices: Any) -> int:
    """Grade test calls against limits from 0 to 1, and print the offending sentences.

    With no limit given, it fails on an abusive call, and on a call that fails one of the checks in --settings.

    Exit status: 0 within every limit; 1 above one; 2 if any input was skipped or no call was graded.
    """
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
    measure = MEASURES[rate.name]
    if not rate.total:
        print(f"--    {measure.label}: not tested, as no call enters it. {measure.meaning}")
        return
    share = f"{rate.count:,} of {so_many(rate.total, POPULATIONS[measure.base])} ({percent(rate.value)})"
    print(f"{'OVER' if rate.exceeded else 'ok':<5} {measure.label}: {share}; the limit is {100 * rate.limit:g}%")
    if rate.exceeded:
        for offence in rate.offences:
            turn = "" if offence.turn_index is None else f", turn {offence.turn_index}"
            place = f"{offence.source}, call {offence.call_id}{turn}"
            print(" " * 6 + one_line(f"{place}: {offence.sentence}"))
