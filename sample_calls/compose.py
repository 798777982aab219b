"""Composes every sample file. `python -m sample_calls.compose` writes them again after the pieces have changed."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from sample_calls import CAMPAIGNS, SINGLE_CALLS
from sample_calls.conversation import Conversation
from sample_calls.formats import WRITERS, SampleCall, as_json_line, seconds_to_say
from sample_calls.material import Agent, Campaign, Common, load_campaigns, load_common

FIRST_DAY = datetime(2026, 10, 5, tzinfo=UTC)
WEEKS = 12
_WORKING_DAYS = [day for day in range(WEEKS * 7) if day % 7 < 6 and f"{FIRST_DAY + timedelta(day):%m-%d}" != "12-25"]

# File name: the campaign, the share of steps put as orders, and the answer to a complaint (None for a calm call).
_SINGLES = {
    "courteous-renewal.json": ("policy-renewals", 0, None),
    "bare-orders.json": ("billing-follow-up", 1, None),
    "empathic-apology.json": ("appointment-reminders", 0, "empathic"),
    "deflected-complaint.json": ("billing-follow-up", 0.6, "deflecting"),
    "ignored-complaint.txt": ("broadband-support", 0.5, "ignoring"),
    "rote-apology.txt": ("appointment-reminders", 0.4, "rote"),
    "calm-delivery.txt": ("delivery-scheduling", 0, None),
    "explained-apology.csv": ("delivery-scheduling", 0, "explanatory"),
    "repair-without-apology.csv": ("broadband-support", 0.3, "repair_only"),
    "blunt-support.vtt": ("broadband-support", 1, None),
    "courteous-reminder.calle.json": ("appointment-reminders", 0, None),
    "apology-without-ownership.calle.json": ("billing-follow-up", 0.4, "no_ownership"),
}


def sample_files() -> dict[Path, str]:
    """The text of every sample file, by its path. The same on every run."""
    common, campaigns = load_common(), load_campaigns()
    files = {
        CAMPAIGNS / folder / "calls.jsonl": "".join(map(as_json_line, _campaign_calls(common, campaign, folder)))
        for folder, campaign in campaigns.items()
    }
    for name, (folder, order_rate, answer) in _SINGLES.items():
        stem, _, suffix = name.partition(".")
        call = _single_call(common, campaigns[folder], f"invented-{stem}", order_rate, answer)
        files[SINGLE_CALLS / f"invented-{name}"] = WRITERS[suffix](call)
    return files


def _campaign_calls(common: Common, campaign: Campaign, folder: str) -> Iterator[SampleCall]:
    random = Random(folder)
    starts = sorted(_working_moment(random) for _ in range(campaign.calls))
    incidents = {number: incident for incident in campaign.incidents for number in incident.calls}
    for number, start in enumerate(starts, 1):
        call_id = f"invented-{folder.partition('-')[0]}-{number:03}"
        if incident := incidents.get(number):
            named = [Agent(each.name, team=each.team) for each in campaign.agents if each.name == incident.agent]
            cast = replace(campaign, agents=named or campaign.agents)
            yield _call(common, cast, call_id, start, partial(Conversation.staged, incident=incident))
        else:
            yield _call(common, campaign, call_id, start, Conversation.dialled)


def _single_call(common: Common, campaign: Campaign, call_id: str, order_rate: float, answer: str | None) -> SampleCall:
    prompt = replace(campaign.prompts[-1], from_week=0, order_rate=order_rate, answers={answer: 1} if answer else {})
    agent = Agent(campaign.agents[0].name, condescension=float(campaign.agents[0].condescension > 0))
    staged = replace(campaign, prompts=[prompt], agents=[agent], complaint_rate=float(answer is not None))
    return _call(common, staged, call_id, _working_moment(Random(call_id)), Conversation.answered)


def _working_moment(random: Random) -> datetime:
    return FIRST_DAY + timedelta(days=random.choice(_WORKING_DAYS), hours=9, seconds=random.randrange(8 * 3600))


def _call(
    common: Common, campaign: Campaign, call_id: str, start: datetime, hold: Callable[[Conversation], None]
) -> SampleCall:
    # A seed for each call, so that a change to one piece leaves the calls that do not use it as they were.
    random = Random(call_id)
    week = (start - FIRST_DAY).days // 7
    prompt = [prompt for prompt in campaign.prompts if prompt.from_week <= week][-1]
    agent = random.choice(campaign.agents)
    conversation = Conversation(random, common, campaign, prompt, agent, "morning" if start.hour < 12 else "afternoon")
    hold(conversation)
    details = {"team": agent.team, "csat": conversation.satisfaction()} if agent.team else {}
    return SampleCall(
        call_id=call_id,
        campaign=campaign.name,
        started_at=start,
        agent=agent.name,
        version=prompt.version,
        outcome=conversation.outcome,
        duration_seconds=sum(seconds_to_say(text) + random.randrange(3) for _, text in conversation.turns),
        post_summary=conversation.summary,
        transcript=[{"speaker": speaker, "text": text} for speaker, text in conversation.turns],
        fields={name: str(value) for name, value in details.items() if value} or UNSET,
    )


if __name__ == "__main__":
    for path, text in sample_files().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
