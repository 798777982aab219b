"""The words in which numbers are said, and the everyday words that stand around a value and are no part of it."""

from collections.abc import Iterable


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def either(words: Iterable[str]) -> str:
    """A pattern for any of the words. They are grouped by initial, so that most are never tried."""
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: (-len(word), word)):
        endings.setdefault(word[0], []).append(word[1:])
    return "(?:" + "|".join(f"{initial}(?:{'|'.join(rest)})" for initial, rest in endings.items()) + ")"


def _counted(words: str, first: int, step: int = 1) -> dict[str, str]:
    return {word: str(first + place * step) for place, word in enumerate(words.split())}


SHORTEST_RUN = 7  # this many digits in a row are hidden, whatever they are
PHONE_DIGITS = 10
CARD_DIGITS = 16

ONES = _counted("one two three four five six seven eight nine", 1)
TEENS = _counted("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
TENS = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10) | {"fourty": "40"}
SCALES = {"hundred": "00", "thousand": "000"}
ZEROS = dict.fromkeys(listed("zero oh o nought naught"), "0")
# What a recogniser writes for a digit. The doubtful ones are digits only beside other digits.
MISHEARD = {"won": "1", "tree": "3", "fore": "4", "fife": "5", "ate": "8", "niner": "9", "nein": "9"}
DOUBTFUL = {"to": "2", "too": "2", "free": "3", "for": "4", "owe": "0"}
REPEATS = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
SPOKEN = ONES | TEENS | TENS | SCALES | ZEROS | MISHEARD | DOUBTFUL

ORDINALS = _counted(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""",
    1,
) | {"thirtieth": "30"}
_MONTHS = _counted("january february march april may june july august september october november december", 1)
MONTHS = _MONTHS | {name[:3]: month for name, month in _MONTHS.items()} | {"sept": "9"}

CURRENCIES = listed("""dollar dollars buck bucks cent cents pound pounds quid pence euro euros rupee rupees paise yen
    dirham dirhams peso pesos rand franc francs usd gbp eur inr aud cad nzd rs""")
UNITS = listed("""second seconds sec secs minute minutes min mins hour hours hr hrs day days night nights week weeks
    month months year years moment more time times percent million billion lakh lakhs crore crores grand mile miles km
    kilometres kilometers metre metres meter meters foot feet inch inches kg kilo kilos kilograms gram grams mg ml
    litre litres liter liters gallon gallons lb lbs kwh watts gb mb tb mbps gig gigs degrees point points credit
    credits unit units digit digits character characters letters people person adult adults child children guests
    passengers item items piece pieces ticket tickets seat seats bag bags boxes tablet tablets rooms bedroom bedrooms
    star stars attempts tries payments instalments installments calls texts shares employees customers orders""")

HESITATIONS = listed("um umm uhm uh uhh er err erm eh ah hm hmm mm mmm like")
SEPARATORS = HESITATIONS | listed("dash hyphen dot slash stroke space")  # within one run of digits
# What leads up to a value, stands between its parts, or shows that the other side is taking it down.
FILLER = HESITATIONS | listed("""
    a about actually after again ahead all already alright also am an and any are aye be been believe bit brilliant but
    by can carry certainly cheers comes confirm continue cool correct could course day digit digits double ending ends
    excellent far final finally fine first five followed following for found four go goes going good gosh got gotcha
    grand great group ha haan had hang have heard hello here here's hold huh i i'd i'll i'm i've is it it'd it'll it's
    its ji just keep last lastly let let's listening look looks lovely ma'am madam mam mate maybe me mean meant mhm mhmm
    middle mine mine's missed moment month my next no nope note noted now number numbers of oh ok okay on once one ones
    oops or part pause perfect please probably read reads ready remaining repeat rest right said say says second section
    see set should shows sir six slowly so sorry starts super sure ta take thank thanks that that'd that'll that's thats
    the then there there's they they're think third this those three to too try two wait was we well were what what's
    when whenever which will with wonderful would yeah year yep yes you you're your yup
""")
# None of these is taken for a password, a name or a part of an address.
COMMON = FILLER | listed("""
    able above absolutely account address afraid afternoon ages ago allowed almost along always another answer anymore
    anyone anything anyway apparently aren't around as ask asked at available away back bad because before being below
    between blank born both broken bye call called came can't cannot cant card case cat change changed check child clue
    code color colour come complete confidential constantly couldn't current currently dad dear definitely details did
    didn't different do does doesn't dog doing don't done dont down during each either else email empty enough entirely
    even evening ever every everything exactly expired father few file find forget forgot forgotten friday from get
    getting give given gone gonna goodbye guess hard has hasn't haven't having he he'd he's help her hers hey hi him his
    honestly hope how however idea if im in incorrect indeed instead into invalid isn't issue kind knew know known later
    less located login longer lost lot made make many may might mind minute missing mom monday more morning most mother
    much mum must myself nah name named need needed needs neither never none nor not nothing obviously off often online
    only other our ours out over own password pet pin possible pretty private problem put question quite rather really
    recall remember required reset safe same saturday saved secure security send sensitive sent several share she she'd
    she's simply since some someone something somewhere soon sort speak speaking spell spelled spelt ssn still such
    sunday supposed supposedly tell temporary than their theirs them these they'd they'll they've thing things though
    thought through thursday till time today told tomorrow tonight totally tried tuesday twice unable under
    unfortunately unknown unsure until up upon us use used using usual usually valid very via want wanted wasn't we'd
    we'll we're we've weak wednesday welcome went weren't where whether while who who's whose why without won't word
    work worked working works wouldn't wrong xx xxxx yesterday yet you'd you'll you've yours yourself
""")
