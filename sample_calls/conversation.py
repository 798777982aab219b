"""Composes one conversation from the pieces."""

import re
from random import Random

from sample_calls.material import Agent, Campaign, Common, Incident, Prompt, Step

_CHOICE = re.compile(r"\[([^\[\]]*)\]")


class Conversation:
    """Call `answered`, `dialled` or `staged` once, then read `turns`, `outcome` and `summary`."""

    def __init__(
        self, random: Random, common: Common, campaign: Campaign, prompt: Prompt, agent: Agent, part_of_day: str
    ) -> None:
        self.turns: list[tuple[str, str]] = []
        self.outcome = ""
        self.summary: str | None = None
        self._random, self._common, self._campaign, self._prompt, self._agent = random, common, campaign, prompt, agent
        self._lines = common.lines
        self._order_rate = prompt.order_rate * agent.bluntness
        self._sore = False
        self._orders = 0
        title, first_names = random.choice([("Ms.", common.women), ("Mrs.", common.women), *[("Mr.", common.men)] * 2])
        first, last = random.choice(first_names.split()), random.choice(common.surnames.split())
        self._slots = {name: self._choose(text) for name, text in (common.slots | campaign.slots).items()} | {
            "title": title,
            "first": first,
            "last": last,
            "email": f"{first}.{last}@example.com".lower(),
            "agent": agent.name,
            "company": campaign.company,
            "part_of_day": part_of_day,
        }

    def dialled(self) -> None:
        """Any call, including those that reach nobody."""
        kinds = {
            self.answered: 900,
            self._voicemail: 35,
            self._bad_moment: 30,
            self._wrong_number: 10,
            self._no_answer: 15,
            self._in_spanish: 6,
            self._bad_line: 4,
        }
        self._random.choices(list(kinds), list(kinds.values()))[0]()

    def answered(self) -> None:
        """A call that reaches the right person, who has time to talk."""
        topic = self._random.choice(self._campaign.topics)
        complains = self._chance(self._campaign.complaint_rate)
        complains_last = complains and self._chance(0.15)
        self._greet("its_me")
        self._say("agent", *topic.purpose)
        if complains and not complains_last:
            if not self._complain(self._fill(*self._lines["before_complaint"])):
                return
            self._line("agent", "back_to_business")
        else:
            self._say("callee", *topic.reactions)
            if self._chance(0.08):
                remark = self._random.choice(self._campaign.remarks)
                self._say("callee", remark.says)
                self._say("agent", remark.reply)
        self._take_steps([(self._common.steps | self._campaign.steps)[name] for name in topic.steps])
        self._say("agent", *topic.wrap_up)
        self.outcome, self.summary = topic.outcome, self._fill(topic.summary)
        self._close(complains_last)

    def staged(self, incident: Incident) -> None:
        self._greet("its_me")
        self._exchange(incident.lines, "agent", "callee")
        self.outcome = incident.outcome

    def satisfaction(self) -> int | None:
        """From 1 to 5, if the callee answers the survey. Bare orders and a complaint that is left sore lower it."""
        chance = Random(str(self.turns))  # its own, so that the survey changes nothing else
        if not self.summary or chance.random() > 0.4:
            return None
        return min(5, max(1, round(chance.gauss(4.4 - 0.45 * self._orders - 1.6 * self._sore, 0.8))))

    def _take_steps(self, steps: list[Step]) -> None:
        talks_down_at = self._random.randrange(1, len(steps)) if self._chance(self._agent.condescension) else None
        for position, step in enumerate(steps):
            if position == talks_down_at:
                self._line("agent", "condescension")
            self._say("agent", self._request(step))
            if step.detours and self._chance(0.15):
                self._exchange(self._random.choice(step.detours), "callee", "agent")
            else:
                self._say("callee", *step.replies)
            self._line("agent", "curt_receipt" if self._is_curt() else "warm_receipt")

    def _request(self, step: Step) -> str:
        if self._chance(self._order_rate):
            self._orders += 1
            # A prompt's bad habits repeat, so the first wording is the usual one.
            return step.orders[0] if self._chance(0.6) else self._random.choice(step.orders)
        if step.need and self._chance(0.04 + self._order_rate / 2):
            return step.need
        if step.question and self._chance(0.25):
            return step.question
        frames = self._lines["very_polite_request" if self._chance(self._prompt.deference) else "polite_request"]
        has_just_thanked = self.turns[-1][0] == "agent" or self._sore
        frames = [frame for frame in frames if not (has_just_thanked and frame.startswith("Thanks"))]
        return self._random.choice(frames).replace("{action}", step.action)

    def _complain(self, lead_in: str) -> bool:
        """Whether the callee is still on the line afterwards."""
        complaint = self._random.choice(self._campaign.complaints)
        kinds = self._prompt.answers
        answer = self._common.answers[self._random.choices(list(kinds), list(kinds.values()))[0]]
        for part in ("miss", "cause", "repair", "prevention"):
            self._slots[part] = self._fill(getattr(complaint, part))
        self._say("callee", f"{lead_in} {self._fill(*complaint.says)}")
        self._say("agent", *answer.says)
        self._sore = not answer.mends
        if answer.hangs_up and self._chance(0.35):
            self._say("callee", *answer.hangs_up)
            self.outcome = "hung up"
            return False
        if not self.outcome or answer.mends:
            self._say("callee", *answer.heard)
        else:
            self._line("callee", "agreed_coldly")
        return True

    def _close(self, complains: bool) -> None:
        if complains or self._chance(0.5):
            self._line("agent", "anything_else")
            if not complains:
                self._line("callee", "agreed_coldly" if self._sore else "nothing_else")
            elif not self._complain("Yes, there is, actually."):
                return
        else:
            self._line("callee", "agreed_coldly" if self._sore else "agreed")
        self._line("agent", "curt_goodbye" if self._is_curt() else "warm_goodbye")
        if not self._sore and self._chance(0.6):
            self._line("callee", "callee_goodbye")

    def _greet(self, reply: str) -> None:
        if self._chance(0.3):
            self._line("callee", "pick_up")
        self._line("agent", "greeting")
        self._line("callee", reply)

    def _voicemail(self) -> None:
        self._say("agent", self._campaign.voicemail)
        self.outcome = "voicemail"

    def _bad_moment(self) -> None:
        self._greet("busy")
        self._line("agent", "call_back")
        self.outcome = "call back"

    def _wrong_number(self) -> None:
        self._greet("wrong_number")
        self._line("agent", "wrong_number_reply")
        self.outcome = "wrong number"

    def _no_answer(self) -> None:
        self.outcome = "no answer"

    def _in_spanish(self) -> None:
        self._exchange(self._common.ungraded["spanish"], "agent", "callee")
        self.outcome = "call back"

    def _bad_line(self) -> None:
        self._exchange(self._common.ungraded["unlabelled"], "unknown", "unknown")
        self.outcome = "call back"

    def _exchange(self, lines: list[str], *speakers: str) -> None:
        for position, line in enumerate(lines):
            self._say(speakers[position % 2], line)

    def _line(self, speaker: str, name: str) -> None:
        self._say(speaker, *self._lines[name])

    def _say(self, speaker: str, *wordings: str) -> None:
        text = self._fill(*wordings).strip()
        if text and self.turns and self.turns[-1][0] == speaker:
            self.turns[-1] = (speaker, f"{self.turns[-1][1]} {text}")
        elif text:
            self.turns.append((speaker, text))

    def _fill(self, *wordings: str) -> str:
        return self._choose(self._random.choice(wordings)).format_map(self._slots)

    def _choose(self, text: str) -> str:
        return _CHOICE.sub(lambda choice: self._random.choice(choice[1].split("|")), text)

    def _is_curt(self) -> bool:
        return self._chance(self._order_rate * 2)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability
