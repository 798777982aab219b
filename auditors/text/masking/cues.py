"""The phrases that tell what kind of value is coming, in the language of `auditors.text.patterns`."""

from typing import Literal

from auditors.call import MaskedKind

# "other" announces a number that is no secret, and so ends the wait for one that is.
Topic = MaskedKind | Literal["other"]

_NUMBER = "(number|no|num)"

# These name the value outright.
NAMING: dict[Topic, tuple[str, ...]] = {
    "phone": (
        f"(phone|telephone|mobile|cell|contact|callback|landline|whatsapp|fax|best) {_NUMBER}",
        "(area|std|dialling) code",
    ),
    "card": (
        f"(card|long|visa|amex) {_NUMBER}",
        "card details",
        "(sixteen|00) (digit|digits)",
        "number on (the|your) front",
    ),
    "bank": (
        f"(account|acct|a c|routing|transit|roll|aba|institution) {_NUMBER}",
        "(sort|sorting|swift|branch) code",
        "sortcode|iban|i b a n|bsb|b s b|ifsc|i f s c|bank details|account details",
    ),
    "government": (
        "social security|ssn|s s n|(your|my|his|her) social|social insurance|national insurance|nino",
        f"(ni|n i|nhs|n h s|pps|p p s|sin|ird|id|i d|identity|pan|pension|visa grant|alien|dl) {_NUMBER}",
        f"(passport|licence|license|driver|medicare|medicaid) [card] {_NUMBER}",
        "tax (file|id|reference|number|identification)|tfn|t f n|utr|u t r|itin|ein|crn|uan",
        "aadhaar|aadhar|adhaar|adhar|pan card|(voter|national|state|medicare|medicaid) id",
    ),
    "security_code": (
        "cvv|cvv0|cvc|cvc0|cv0|ccv|csc|c v v|c v c|c v two|security (code|number|digits)|card verification",
        "(digits|number|numbers|code|three) (on|from|off|at) the back [of (the|your|my) card]|signature strip",
        "(flip|turn) the card|on the reverse|three digit (number|code)|back of (the|your|my) card",
    ),
    "expiry": (
        "expiry|expiration|exp|expire|expires|expiring|card (runs|run) out|(valid|good) (thru|through|until|till|to)",
    ),
    "pin": (
        "pin|p i n|mpin|tpin|passcode|pass code",
        "(access|door|gate|entry|alarm|lock|lockbox|safe|unlock|puk|keypad|buzzer) code",
    ),
    "one_time_code": (
        "otp|o t p|0fa|authenticator|one time (code|password|passcode|pass code|pin)",
        "(verification|authentication|authorisation|authorization|authenticator|activation|login|reset) code",
        "(sms|text|digit|recovery|backup|factor) code",
    ),
    "password": ("password|pass word|passphrase|pass phrase|pwd",),
    "security_answer": (
        "maiden name|(security|secret) (question|answer|word|phrase)|(code|safe) word|codeword",
        "memorable (word|place|name|information|date|answer|phrase)",
        "(first|childhood) (pet|dog|cat|school|car|teacher|nickname|employer)|(pet's|pets|pet) name",
        "name of (your|my|the) (pet|dog|cat)|your (primary|elementary) school|childhood [best] friend",
        "your (favourite|favorite|oldest|eldest)|mascot|did you meet|(mother's|father's) (middle|first) name",
        "(place|city|town) of birth|birthplace|birth place|you (grew|grow) up",
        "(where|city|town) (were you|you were) born",
    ),
    "birth_date": ("birth|birthdate|birthday|dob|d o b|born",),
    "email": ("email|e mail|mail id|(email|e mail) (address|id)|upi|payid",),
    "address": (
        "address|(house|flat|door|apartment|street) (number|no|name)|(live|living|lives) (at|on|in)|you live",
        "(moved|moving) to|(which|what|and the) street",
    ),
    "postcode": ("postcode|post code|postal code|zip|zip code|zipcode|eircode|pincode|pin code",),
    "other": (
        f"(order|reference|booking|confirmation|tracking|flight|ticket|invoice|claim|case|policy|serial) {_NUMBER}",
        "(order|booking|error|promo|discount|voucher|coupon|product|tax|fault|reference|reservation|bar|qr) code",
        "how (many|much|long|old)|what (time|day|date)|(which|what) flight|meter reading|booking reference",
        "when (would|do|can|shall|could) (you|we|i)|which (day|date)",
        "(ip|web|mac|website) address|social media|password reset|security deposit",
        "(license|licence) plate|(us|u s|states) code",
    ),
}

# These only hint at it, so they count where a value follows with next to nothing in between.
HINTING: dict[Topic, tuple[str, ...]] = {
    "phone": ("(my|your|new|home|work) number|mobile|landline|(call|ring|reach|text) (me|you) (on|at)",),
    "card": ("card|visa|mastercard|amex|american express|rupay|my discover",),
    "bank": ("routing|checking|savings|(checking|savings|bank|current) account",),
    "government": ("passport|licence|license|medicare|social|(your|my) (pan|ni|sin)",),
    "expiry": ("end date|start date|run out",),
    "one_time_code": ("code|(sent|texted) you|(six|0) digit|text says",),
    "postcode": (
        """alabama|alaska|arizona|arkansas|california|colorado|connecticut|delaware|florida|georgia|hawaii|idaho
        |illinois|indiana|iowa|kansas|kentucky|louisiana|maine|maryland|massachusetts|michigan|minnesota|mississippi
        |missouri|montana|nebraska|nevada|new hampshire|new jersey|new mexico|new york|carolina|dakota|ohio|oklahoma
        |oregon|pennsylvania|rhode island|tennessee|texas|utah|vermont|virginia|washington|wisconsin|wyoming
        |nsw|qld|vic|new south wales|queensland|tasmania""",
    ),
    # A part of some number, which an earlier cue may have named.
    "number": (
        "(first|next|last|final|middle) (three|four|five|six|0)|digits|the rest",
        "(ending|ends) (in|with)|ending|(starts|starting|begins|beginning) with",
    ),
}

# As the header of a column, these name a value too.
HEADING: dict[Topic, tuple[str, ...]] = {
    "phone": (
        "phone|telephone|tel|mobile|cell|msisdn|ani|dnis|caller id|callerid|(caller|customer|from|to) number",
        "phonenumber|phoneno|telephonenumber|mobilenumber|cellphone|mobilephone|contactnumber",
    ),
    "address": ("street",),
}
