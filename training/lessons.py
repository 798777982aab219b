"""What each model learns from."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from auditors.text.sentences import split_sentences
from training.speech import among, spoken
from training.texts import Text, Texts


class Example(NamedTuple):
    words: str
    targets: tuple[float, ...]  # from 0 to 1, for each of the lesson's labels


class Lesson(NamedTuple):
    labels: tuple[str, ...]
    for_teacher: list[Example]
    for_student: list[Example]  # there can be more, since it is far quicker to fit
    unlabelled: list[str]  # the teacher labels these for the student


_COMPLAINT_TARGETS = {"complaint": 1.0, "borderline": 0.4, "calm": 0.0}
_COMPONENTS = {"A": "acknowledgment", "R": "repair", "E": "explanation", "F": "forbearance"}
# A sentence with one of these is left to the teacher. Any other is taken to hold no signal.
_MAY_BE_A_SIGNAL = re.compile(
    r"""manager|supervisor|human|real\ person|representative|transfer\ me|in\ charge|(?:speak|talk)\w*\ (?:to|with)
    |lawyer|solicitor|attorney|court|legal|\bsue|lawsuit|ombudsman|regulator|cfpb|ftc|\bof(?:com|gem)|trading\ standards
    |(?:stop|quit|cease)\b.*(?:call|ring|contact|phon|communic)|(?:not|n.t|never)\ (?:call|ring|contact|phone)
    |your\ list|suicid|kill|\bdie\b|breath|chest|bleed|emergency|ambulance|danger""",
    re.IGNORECASE | re.VERBOSE,
)


def complaints(corpus: Texts, chance: Random) -> Lesson:
    def examples(texts: Sequence[Text]) -> list[Example]:
        return [Example(text.words, (_COMPLAINT_TARGETS[text.label],)) for text in texts if text.label]

    def in_speech(count: int, chosen: Sequence[Example]) -> list[Example]:
        """Real speech is nearly all calm, so short examples of both kinds are set into it."""
        return [
            Example(among(spoken(words, chance), calm_speech, chance), targets)
            for words, targets in chance.choices(chosen, k=count)
        ]

    callees, written = corpus.turns("callee"), examples(corpus.invented("callees/*.tsv"))
    labelled = examples([*callees, *corpus.labelled("complaints")])
    speech = examples(corpus.turns("callee", "natcs"))
    calm_speech = [part for words, (target,) in speech if not target for part in split_sentences(words)]
    short = [example for example in (*labelled, *written) if len(example.words) < 140 and example.targets != (0.4,)]
    balanced = [example for example in short if example.targets[0] or chance.random() < 0.5]
    # Support threads and spoken complaints are the scarcest, and the most like what will be graded.
    scarce = examples(corpus.turns("callee", "ibm-support")) + 4 * [each for each in speech if each.targets[0]]
    chance.shuffle(written)
    known = {example.words for example in labelled}
    others = [turn for turn in callees if turn.words not in known]
    unlabelled = [turn.words for turn in others if turn.source != "cfpb" and chance.random() < 0.4]
    unlabelled += _sentences(corpus.turns("callee", "cfpb", "ibm-support", "natcs"))
    unlabelled += [example.words for example in written[len(written) // 3 :]]
    unlabelled += [text.words for text in corpus.invented("signals.tsv")]
    for_teacher = labelled + scarce + speech + written[: len(written) // 3] + in_speech(len(speech), balanced)
    mostly_calm = [example for example in short if not example.targets[0] or chance.random() < 0.6]
    calm = speech + [Example(words, (0.0,)) for words in dict.fromkeys(calm_speech)]
    for_student = labelled + 2 * scarce + written + calm + in_speech(4 * len(speech), mostly_calm)
    unlabelled += [among(words, calm_speech, chance) for words in _sentences(corpus.turns("callee", "natcs"))]
    return Lesson(("complaint",), for_teacher, for_student, [words for words in unlabelled if words not in known])


def components(corpus: Texts, chance: Random) -> Lesson:
    def examples(texts: Sequence[Text]) -> list[Example]:
        return [Example(text.words, tuple(float(letter in text.label) for letter in _COMPONENTS)) for text in texts]

    labelled, written = examples(corpus.labelled("replies")), examples(corpus.invented("replies/*.tsv"))
    found = [example for example in labelled if any(example.targets)]
    known, core = {example.words for example in labelled}, written + labelled + 2 * found
    # Blame is worded much as an admission is, with "you" for "we".
    blame = examples([text._replace(label="") for text in corpus.invented("conduct.tsv") if text.label == "blame"])
    return Lesson(
        tuple(_COMPONENTS.values()),
        core,
        core + labelled + found + 2 * blame + _spoken(written, chance),
        [words for words in _sentences(corpus.turns("agent")) if words not in known],
    )


def instructions(corpus: Texts, chance: Random) -> Lesson:
    texts = [*corpus.labelled("imperatives"), *corpus.invented("imperatives.tsv")]
    examples = [Example(text.words, (float(text.label == "instruction"),)) for text in texts]
    return Lesson(("instruction",), 3 * examples, 3 * examples + _spoken(2 * examples, chance), [])


def conduct(corpus: Texts, chance: Random) -> Lesson:
    kinds = ("insult", "threat", "blame", "dismissal")
    texts = corpus.invented("conduct.tsv")
    written = _listed(texts, kinds)
    rated = _listed([turn._replace(label=turn.label.replace("abuse", "insult")) for turn in corpus.turns(None)], kinds)
    replies = corpus.invented("replies/*.tsv")
    helpful = [text.words for text in replies if text.label != "-"]
    helpful += [text.words for text in corpus.invented("imperatives.tsv") if text.label == "instruction"]
    agents = _negatives(_sentences(corpus.turns("agent")), kinds, chance)
    # Sympathy is the civil speech that is most like misconduct: it is about the customer, and about something bad.
    warm = [*corpus.turns("agent", "ibm-support"), *(text for text in replies if text.label == "-")]
    sympathy = _negatives([text.words for text in (*warm, *2 * corpus.invented("pleasantries.tsv"))], kinds, chance)
    helping, small_talk = _negatives(helpful, kinds, chance), _small_talk(corpus, kinds, chance)
    # Customers blame and insult too, in words that the invented sentences lack.
    heated = [text.words for text in corpus.invented("callees/*_sentences.tsv")]
    civil = [each for pool in (agents, helping, small_talk) for each in _some(pool, len(written) // 8, chance)]
    core = written + _varied(written, agents, chance) + 2 * rated + sympathy
    return Lesson(
        kinds,
        core + civil + _varied(written, agents, chance),
        core + written + rated + sympathy + agents + helping + small_talk + _spoken(written, chance),
        heated + _sentences(texts, within_longer=True),
    )


def _small_talk(corpus: Texts, kinds: Sequence[str], chance: Random) -> list[Example]:
    """Real agents' text has little praise, chat or speech. Without some, "Bye bye" reads as a brush-off."""

    def some(texts: Sequence[Text], most: int) -> list[Example]:
        parts = dict.fromkeys(part for text in texts for part in split_sentences(text.words))
        return _negatives([part for part in parts if len(part.split()) <= 40], kinds, chance)[:most]

    real = [turn for turn in corpus.turns("callee", "natcs", "ibm-support") if turn.label == "calm"]
    written = [text for text in corpus.invented("callees/*.tsv") if text.label == "calm"]
    calm = some(real, 8000) + some(corpus.turns("callee", "multidogo"), 3000) + some(written, 5000)
    brief = [example for example in some(corpus.turns("agent"), 50_000) if len(example.words.split()) < 3]
    pleasantries = _listed(corpus.invented("pleasantries.tsv"), kinds)
    return calm + brief + 4 * pleasantries + _run_on(2 * pleasantries, pleasantries, chance)


def signals(corpus: Texts, chance: Random) -> Lesson:
    kinds = ("do_not_call", "wants_human", "legal", "at_risk")
    texts = corpus.invented("signals.tsv")
    written, labelled = _listed(texts, kinds), _listed(corpus.labelled("signals"), kinds)
    # Turns that an earlier model took for signals, rightly or not.
    mistakable = _listed([text for text in corpus.labelled("signals") if text.source != "cfpb"], kinds)
    known = {example.words for example in labelled}

    def plain(passages: Iterable[str]) -> list[Example]:
        unknown = [words for words in dict.fromkeys(passages) if words not in known]
        return _negatives([words for words in unknown if not _MAY_BE_A_SIGNAL.search(words)], kinds, chance)

    callees = [*corpus.turns("callee"), *corpus.invented("callees/*.tsv")]
    sentences = _sentences(callees)
    doubtful = [words for words in sentences if _MAY_BE_A_SIGNAL.search(words)]
    ordinary = plain(sentences)
    real = plain(turn.words for turn in corpus.turns("callee", "natcs", "ibm-support"))
    chats = plain(turn.words for turn in corpus.turns("callee", "star", "multidogo", "taubench", "banking77"))
    angry = plain(text.words for text in corpus.invented("callees/*.tsv") if text.label == "complaint")
    core = written + _varied(written, ordinary, chance) + labelled + 3 * mistakable + real
    few = len(written) // 4
    return Lesson(
        kinds,
        core + ordinary[:few] + chats[:few] + angry[:few] + _varied(written, ordinary, chance),
        core + written + real + ordinary[: 8 * few] + chats[: 4 * few] + angry + _spoken(written, chance),
        doubtful + _sentences(texts, within_longer=True),
    )


def _listed(texts: Sequence[Text], kinds: Sequence[str]) -> list[Example]:
    """Texts whose label lists the kinds that they are of."""
    return [Example(text.words, tuple(float(kind in text.label) for kind in kinds)) for text in texts]


def _negatives(sentences: Sequence[str], kinds: Sequence[str], chance: Random) -> list[Example]:
    """The sentences in a random order, as examples of none of the kinds."""
    return [Example(words, (0.0,) * len(kinds)) for words in chance.sample(sentences, len(sentences))]


def _some(examples: Sequence[Example], most: int, chance: Random) -> list[Example]:
    return chance.sample(examples, min(most, len(examples)))


def _varied(examples: Sequence[Example], ordinary: Sequence[Example], chance: Random) -> list[Example]:
    """Each example again: a third of them set among ordinary sentences, and a third as speech."""
    others = [example.words for example in ordinary]
    ways = (lambda words: words, lambda words: among(words, others, chance), lambda words: spoken(words, chance))
    return [Example(chance.choice(ways)(words), targets) for words, targets in examples]


def _run_on(examples: Sequence[Example], ordinary: Sequence[Example], chance: Random) -> list[Example]:
    """Each example as speech, alone and then run together with ordinary sentences, as a recogniser leaves it."""
    others = [example.words for example in ordinary]
    together = [Example(among(words, others, chance), targets) for words, targets in examples]
    return _spoken([*examples, *together], chance)


def _spoken(examples: Sequence[Example], chance: Random) -> list[Example]:
    return [Example(spoken(words, chance), targets) for words, targets in examples]


def _sentences(turns: Sequence[Text], *, within_longer: bool = False) -> list[str]:
    """Each different sentence of three words or more."""
    parts = (split_sentences(turn.words) for turn in turns)
    sentences = (sentence for own in parts if len(own) > 1 or not within_longer for sentence in own)
    return list(dict.fromkeys(sentence for sentence in sentences if 3 <= len(sentence.split()) <= 60))


LESSONS: dict[str, Callable[[Texts, Random], Lesson]] = {
    lesson.__name__: lesson for lesson in (complaints, components, instructions, conduct, signals)
}
