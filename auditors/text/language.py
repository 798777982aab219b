"""Tells English from other languages. In doubt a call is English, since one that is set apart enters no rate."""

import re
from functools import cache

import numpy as np

from auditors.text.arrays import Integers, where
from auditors.text.folding import fold, to_words, word_list
from auditors.text.hashes import word_hashes
from auditors.text.script import Script

# Common in English, and no everyday word of another language.
_ENGLISH = """the you your you're yours and that that's this these those with what what's when where which who why how
    have hasn't haven't having does doesn't don't didn't did isn't aren't wasn't were been being can't cannot could
    would should won't it it's i'm i'll i've we're we'll they they're them their there here she his him our my from
    about after before again but because if not just only any some very much more too than then now today tomorrow
    yesterday next last first please thanks thank sorry welcome yes yeah yep nope sure right wrong good great nice
    morning afternoon evening night goodbye bye call calling called phone speak speaking talk tell say said ask know
    think need want like get got give take make go going gonna wanna gotta ain't y'all innit look see wait hold help
    check send sent pay paid book spell confirm correct number name address street road account order
    booking payment appointment birth time day week month year back out up down off over one two three four five
    seven eight nine zero hundred thousand monday tuesday wednesday thursday friday saturday sunday who's else
    anything something nothing really well still other work home new try keep let put cool dude mate bro cheers
    surname postcode zip spelled spelling thirty twenty fifty alright hey bruh"""
# Common in English too, but also in other languages, so they show nothing.
_SHARED = """a i no me in on is to so do was an at we he am be by of or us as will had has for also are her can may all
    ok okay oh ah uh um hi hello six ten alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike
    november oscar papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu"""
# An English call may hold a few of these, so they count only where it has no English at all.
_COURTESIES = """hola buenos buenas días tardes gracias adiós señor señora sí bien bonjour bonsoir merci beaucoup oui
    revoir monsieur madame hallo guten morgen danke bitte ja nein tschüss olá bom dia obrigado obrigada sim ciao
    buongiorno buonasera grazie prego goedemorgen bedankt dzień dobry dziękuję merhaba teşekkürler evet hej tack takk
    selamat pagi terima kasih salamat kumusta jambo habari asante xin chào namaste dhanyavaad shukriya"""
# Everyday words of each language, but none that is English, or a usual part of a name ("de", "van", "bin").
_LANGUAGES = {
    "Spanish": """que qué por para una uno es está estoy están usted ustedes su sus con pero muy como cómo cuál cuando
        puedo puede podría tengo tiene quiero necesito llamo llamada habla hablo ayudar ayudarle nombre número cuenta
        mi le lo se en el un yo esto eso este esta ahora hoy mañana favor siento dígame deme cita pedido nada gusto""",
    "French": """je vous votre vos nous est c'est suis êtes avez j'ai pas ne que qui quoi quel quelle pour avec dans sur
        une un les des et mais très mon ce cette ça il plaît s'il peux puis pouvez voudrais appelle appel nom numéro
        d'accord désolé désolée aujourd'hui demain aider n'est sont tout rien au en moi""",
    "German": """ich sie ihr ihre ihren ihnen wir ist sind nicht und das ein eine einen mit für auf zu mir mich mein
        meine haben habe können kann möchte wie wer wann warum aber auch noch schon sehr heute helfen geben sagen
        spreche leid tut es bei nach wegen dass wird wurde nummer termin geht""",
    "Portuguese": """não você vocês senhor senhora seu sua meu minha eu que uma um com para por está estou é são foi tem
        tenho posso pode poderia quero preciso falar falo ajudar nome muito mais mas isso este esta hoje amanhã agora
        qual como quando favor desculpe tudo bem em ao pedido""",
    "Italian": """che non sono è il lo gli una un con per mi ci suo sua mio mia io posso può potrebbe vorrei ho hai
        abbiamo questo questa quando perché anche molto oggi domani nome numero favore dispiace scusi parlo chiamo
        aiutarla bene cosa dica dia ancora stato""",
    "Dutch": """ik het een niet uw jij je wij zijn heb hebt heeft kan kunt wil wilt mijn met voor naar maar ook nog wat
        hoe waar wanneer dat dit deze graag alstublieft spreekt spreek helpen naam nummer vandaag goed geen er op
        wel afspraak""",
    "Polish": """nie się jest jestem są czy jak co że pan pani pana panu proszę mogę może mam mój moje moja dla ale już
        jeszcze bardzo tak na czym pomóc dzwonię sprawie numer podać nazwisko dzisiaj jutro przepraszam tego mnie""",
    "Turkish": """bir bu şu ve için ile değil var yok mi mı mısınız misiniz nasıl ne neden size sizi sizin benim çok
        daha ama lütfen yardımcı olabilirim istiyorum arıyorum tamam hayır bugün yarın ederim özür dilerim iyi günler
        efendim hanım bey""",
    "Nordic": """jeg jag ikke inte og och det är har kan vil vill du deg dig meg mig din ditt dit mitt att på med til
        för hva hvad vad hvordan hur hvor som ett et en fra från ringer hjelpe hjælpe hjälpa navn namn nummer skal
        ska vi er dag""",
    "Finnish": """ei se että minä sinä olen olet ovat oli voin voinko voitteko mitä miten mikä kuinka mutta kun jos
        niin kyllä kiitos anteeksi hyvää päivää teidän minun tämä nyt tänään huomenna auttaa soitan onko""",
    "Indonesian": """saya anda kami kita yang tidak bisa boleh ada ini itu dengan untuk dari ke sudah belum akan apa
        apakah bagaimana berapa mau ingin tolong mohon maaf bapak ibu bantu nomor nama hari besok baik silakan""",
    "Tagalog": """ang ng mga po opo ako ko ikaw kayo ninyo niyo inyong namin kami ito iyan hindi oo ba na sa ay ano
        paano bakit kailan pwede puwede gusto kailangan wala meron naman lang pasensya magandang umaga yung""",
    "Swahili": """na ya wa kwa ni si mimi wewe sisi yako yangu lako langu hii hiyo nini gani vipi lini lakini sana
        tafadhali samahani pole ndiyo hapana sawa naweza ninaweza unaweza nataka naomba nina jina leo kesho kuhusu""",
    "Vietnamese": """tôi bạn của không có là và được này cho với rất gì nào vui lòng cảm ơn lỗi vâng dạ chị muốn cần
        giúp gọi số điện thoại hôm ngày mai đã sẽ đang thể một""",
    "Hindi": """hai hain hoon hun tha thi aap aapka aapki aapko apna apni mera meri mujhe hum kya kaise kab kyun nahi
        nahin haan ka ki ke ko se mein aur lekin yeh woh kar karna raha rahi sakta sakti sakte kripya bataiye kijiye
        naam baat abhi aaj kal theek accha gaya chahiye liye bol""",
}

_ORDINARY_SPACING = 250  # English has a "the" or a "you" about every 75 characters
_FEWEST_WORDS = 3  # different words of one listed language
_FEWEST_STRANGE_WORDS = 16  # different words of a language that is not listed
_SHORTEST_PHRASE = 4  # words; names, codes and slang come in shorter bursts
_LETTERS_A_WORD = 3  # of another script; about right between an alphabet and Chinese
_LATIN = "\x00-\u036f\u1e00-\u1eff\u2100-\u214f\ufb00-\ufb06\uff00-\uff5e\U0001d400-\U0001d7ff"
_YOU, _THE = word_hashes(b"you the ")
_CLAUSE = re.compile(rb"\0+")


def in_other_languages(script: Script) -> set[int]:
    """The calls that are mostly in another language than English."""
    bounds = script.turn_bounds[script.call_bounds]
    yous, thes = (_counts(script, word, bounds) for word in (_YOU, _THE))
    needed = (np.diff(bounds) - 1) / _ORDINARY_SPACING
    return {
        call
        for call in where(yous <= needed).tolist()
        if _is_other_language(script, call, is_ordinary=yous[call] + thes[call] > needed[call])
    }


def _counts(script: Script, word: np.uint64, bounds: Integers) -> Integers:
    before: Integers = script.tokens.starts[script.tokens.hashes == word].searchsorted(bounds)
    return np.diff(before)


def _is_other_language(script: Script, call: int, is_ordinary: bool) -> bool:
    start, end = script.call_span(call)
    text, words = script.text[start:end], script.words[start:end]
    # Without its accents a common Vietnamese word is "the" too; "tôi" and "không" give that language away.
    if is_ordinary and (text.isascii() or (words.find(b"Toi ") < 0 and words.find(b"Khong ") < 0)):
        return False
    spoken = word_list(words)
    english = sum(map(_folded(_ENGLISH).__contains__, spoken))
    return (
        _is_other_script(text, english)
        or _is_listed_language(spoken, english)
        or _is_unlisted_language(script, call, english, len(spoken))
    )


@cache
def _folded(words: str) -> frozenset[bytes]:
    return frozenset(word_list(to_words(fold(words))))


def _is_other_script(text: str, english: int) -> bool:
    if text.isascii():
        return False
    others = len(re.findall(rf"[^\W\d_{_LATIN}]", text))
    letters = sum(map(str.isalpha, text))
    if others == letters:
        return others > 0
    # A greeting or a name in another script leaves a short English call English.
    return others * 3 > letters and others > _LETTERS_A_WORD * (_FEWEST_WORDS + 2 * english)


def _is_listed_language(spoken: list[bytes], english: int) -> bool:
    different = set(spoken)
    courtesies = frozenset() if english else _folded(_COURTESIES) & different
    for language in _LANGUAGES.values():
        own = _folded(language) & different | courtesies
        if len(own) < _FEWEST_WORDS or max(map(len, own)) < 3:  # pairs of letters may be codes
            continue
        if sum(map(own.__contains__, spoken)) > max(english, len(spoken) / 10):
            return True
    return False


def _is_unlisted_language(script: Script, call: int, english: int, spoken: int) -> bool:
    """Running speech with next to no English word in it. One side's list of names is no such speech."""
    if english * 12 > spoken:
        return False
    strange: set[bytes] = set()
    in_phrases = 0
    turns = []
    for clause in _CLAUSE.finditer(script.breaks, *script.call_span(call)):
        words = word_list(script.words[clause.start() : clause.end()])
        words = [word for word in words if len(word) > 1 and word.isalpha() and word not in _folded(_SHARED)]
        if len(words) >= _SHORTEST_PHRASE and _folded(_ENGLISH).isdisjoint(words):
            strange.update(words)
            in_phrases += len(words)
            turns.append(script.turns[script.turn_at(clause.start())])
    if len(strange) < _FEWEST_STRANGE_WORDS or in_phrases * 3 <= spoken:
        return False
    return len({turn.speaker for turn in turns}) > 1 or (not english and len(turns) > 2)
