import pytest

from auditors.call import Call, Turn
from auditors.grader import grader_for

# Invented calls. A bar parts the turns, and the agent speaks first.
OTHER = {
    "Spanish": "Buenos días, le llamo de la clínica. ¿Puede confirmar su cita?|Sí, es el martes.",
    "short Spanish": "Hola, buenos días.|Bien, gracias.",
    "Spanish after an English notice": "This call is recorded. Hola, le llamo por su pedido. ¿Me puede dar su nombre?"
    "|Sí, es Ana. El paquete no llegó y quiero que me devuelvan el dinero.|Lo siento, lo reviso ahora.",
    "French": "Bonjour, je vous appelle pour votre commande.|Elle n'est pas arrivée.",
    "German": "Guten Tag, was kann ich für Sie tun?|Mein Paket ist nicht angekommen.",
    "Portuguese": "Bom dia, em que posso ajudar?|O meu pedido não chegou.",
    "Italian": "Buongiorno, come posso aiutarla?|Il mio pacco non è arrivato.",
    "Dutch": "Goedemorgen, hoe kan ik u helpen?|Mijn pakket is niet bezorgd.",
    "Polish": "Dzień dobry, w czym mogę pomóc?|Moja paczka nie dotarła.",
    "Turkish": "Merhaba, size nasıl yardımcı olabilirim?|Kargom gelmedi.",
    "Swedish": "Hej, vad kan jag hjälpa dig med?|Mitt paket har inte kommit.",
    "Danish": "Goddag, hvad kan jeg hjælpe med?|Min pakke er ikke kommet.",
    "Finnish": "Hyvää päivää, kuinka voin auttaa?|Pakettini ei ole saapunut.",
    "Indonesian": "Selamat pagi, ada yang bisa saya bantu?|Paket saya belum sampai.",
    "Tagalog": "Magandang umaga po, ano po ang order number ninyo?|Hindi pa dumating ang package ko.",
    "Swahili": "Habari, naweza kukusaidia vipi?|Mzigo wangu haujafika, tafadhali angalia.",
    "Vietnamese": "Xin chào, tôi có thể giúp gì cho bạn?|Đơn hàng của tôi chưa đến.",
    "romanised Hindi": "Namaste, main aapki kya madad kar sakta hoon?|Mera order abhi tak nahi aaya hai.",
    "Hindi": "नमस्ते, मैं आपकी क्या मदद कर सकता हूँ?|मेरा order अभी तक नहीं आया।",
    "Russian": "Здравствуйте, чем могу помочь?|Мой iPhone не работает.",
    "Arabic": "مرحبا، كيف يمكنني مساعدتك؟|لم يصل طلبي.",
    "Chinese": "您好。|喂？",
    "Japanese": "お電話ありがとうございます。|Amazonの荷物が届きません。",
    "Hungarian, which has no list": "Jó napot kívánok, miben segíthetek önnek ma délelőtt?"
    "|A csomagom még mindig nem érkezett meg.|Elnézést kérek a hosszú késésért."
    "|Mikor fogják végre kiszállítani?",
    "Welsh, which has no list": "Bore da, sut alla i eich helpu chi heddiw?|Dydy fy mharsel ddim wedi cyrraedd eto."
    "|Mae'n ddrwg gen i glywed hynny, beth yw rhif eich archeb?",
}
ENGLISH = [
    "Hi.",
    "Hello?|No.",
    "OK.|Mm-hm.",
    "4471|22 B",
    "Hola!|Hi, is Maria in?",
    "Bonjour, Chez Marcel.|Table for two, please.",
    "Hola, buenos días, señora.|Sorry, wrong number.",
    "Namaste ji.|Yes, speaking.",
    "你好, is Wei home?|No.",
    "Name?|محمد عبد الرحمن",
    "Name?|José María de la Cruz y Muñoz.|Street?|Avenida de los Insurgentes Sur.",
    "Surname?|Van der Berg.|Postcode?|EN1 2LE, EL, ES, SE.",
    "Code?|Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike Oscar Papa Quebec Romeo",
    "Medications please.|metformin lisinopril atorvastatin omeprazole amlodipine sertraline gabapentin losartan "
    "warfarin insulin albuterol prednisone tramadol furosemide citalopram naproxen aspirin",
    "Okafor, Nguyen, Kowalski, Haddad, Yamamoto, Singh, Petrov, Mbeki, Rossi, Dubois, Silva, Kim, Chen, Ali, Diaz",
    "yo wassup fam|nah bruh dat ting is bare peak innit|aight bet",
    "Café or crème brûlée?|Piña colada 👍",
    "Ｈｅｌｌｏ",
]


def reason(dialogue):
    turns = tuple(Turn(("agent", "callee")[place % 2], text) for place, text in enumerate(dialogue.split("|")))
    return grader_for().grade(Call(turns, "call", "test")).not_graded


@pytest.mark.parametrize("language", OTHER)
@pytest.mark.parametrize("spelling", [str, str.lower, str.upper])
def test_a_call_in_another_language_is_set_apart(language, spelling):
    assert reason(spelling(OTHER[language])) == "other_language"


@pytest.mark.parametrize("dialogue", ENGLISH)
@pytest.mark.parametrize("spelling", [str, str.lower, str.upper])
def test_an_odd_english_call_is_graded(dialogue, spelling):
    assert reason(spelling(dialogue)) is None
