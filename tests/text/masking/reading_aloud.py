"""Invented calls in which a card number is read aloud, in any grouping, spelling and read-back."""

import re

SPELLINGS = [
    ("zero", "oh"),
    ("one", "won"),
    ("two", "to", "too"),
    ("three",),
    ("four", "for"),
    ("five",),
    ("six",),
    ("seven",),
    ("eight", "ate"),
    ("nine",),
]
QUESTIONS = ["What's the card number?", "Could I take the long number, please?", "go ahead with your card", "Go ahead."]
LEADS = ["", "", "", "um ", "Then ", "next is ", "It's ", "and then ", "Okay, "]
REPLIES = [
    "Mm-hm.",
    "Thank you.",
    "Okay, go on.",
    "got it",
    "And the next ones?",
    "{}",
    "{}.",
    "{}, yes.",
    "okay {} yep",
]
# No other word of these calls says a digit, so any that is left is a part of the card.
_DIGIT = re.compile(rf"\d|\b(?:{'|'.join(word for words in SPELLINGS for word in words)}|double|triple)\b", re.I)


def said(digits, rng):
    style = rng.choice(["figures", "figures", "spaced", "words", "misheard"])
    if style in ("figures", "spaced"):
        return rng.choice([" ", "-", ", "]).join(digits) if style == "spaced" else digits
    words = []
    for same in re.finditer(r"(\d)\1{0,2}" if rng.random() < 0.5 else r"(\d)", digits):
        spellings = SPELLINGS[int(same[1])]
        words += [[], ["double"], ["triple"]][len(same[0]) - 1]
        words.append(rng.choice(spellings) if style == "misheard" else spellings[0])
    return " ".join(words)


def card_call(rng):
    """The groups of a card number, and the turns in which it is given."""
    rest = rng.choice("3456") + "".join(rng.choices(rng.choice(["0123456789", "012248"]), k=rng.choice([14, 15])))
    sizes, groups = rng.choice([[4], [4], [2], [3], [4, 6, 5], [2, 3, 4, 5, 8]]), []
    while rest:
        size = rng.choice(sizes)
        size += len(rest) == size + 1
        groups.append(rest[:size])
        rest = rest[size:]
    turns = [("agent", rng.choice(QUESTIONS))]
    for group in groups:
        turns.append(("callee", rng.choice(LEADS) + said(group, rng) + rng.choice(["", "", ".", ","])))
        if rng.random() < 0.8:
            turns.append(("agent", rng.choice(REPLIES).format(said(group, rng))))
    return groups, [*turns, ("agent", "That has gone through.")]


def digits_left(texts):
    """The digits that can still be read, but for the last two of a long number."""
    return [digit for text in texts for digit in _DIGIT.findall(re.sub(r"#[.?!]*\W?\d\d?(?!\d)", "", text))]
