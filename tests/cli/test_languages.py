"""Tests each built-in lexicon, by decoding swipes on its language's default layout."""

import json

import pytest

from tests.support.program import ROOT, make_row, run_cli

LANGUAGES = json.loads((ROOT / "languages.json").read_bytes())
ZWNJ = "\u200c"

# keys=word requires the word to be the top candidate; keys~word requires it to be in the top 4.
SWIPES = {
    "en": "hello=hello soninlaw=son-in-law tshirt~T-shirt longterm=long-term",
    "fr": "cest=c'est c'est=c'est jai=j'ai leau=l'eau quil=qu'il aujourdhui=aujourd'hui coeur=cœur"
    " etre=être peutetre=peut-être leurope=l'Europe jattends=j'attends jhabite=j'habite"
    " dici=d'ici beaufrere=beau-frère voulezvous=voulez-vous",
    "de": "strase=Straße strasse=Straße masse~Masse mase~Maße dass~dass muss=muss haus=Haus"
    " über=über leben~Leben leben~leben fusball=Fußball zeitung=Zeitung"
    " sie~Sie sie~sie morgen~Morgen morgen~morgen ubahn=U-Bahn",
    "es": "tambien=también esta~esta esta~está mañana=mañana españa=España"
    " rocambolesco=rocambolesco postureo=postureo",
    "pt": "tambem=também voce=você nao=não coracao=coração brasil=Brasil dizme=diz-me",
    "it": "luomo=l'uomo ce=c'è dellanno=dell'anno po=po' perche=perché dellitalia=dell'Italia",
    "nl": "nederland=Nederland ijsland=IJsland fotos=foto's belgie=België",
    "pl": "byl=był sie=się dziekuje=dziękuję zolty=żółty",
    "tr": "ırak=Irak istanbul=İstanbul ışık=ışık için=için türkiyede=Türkiye'de",
    "ru": "еще=ещё все=все все~всё москва=Москва обьект=объект когото=кого-то",
    "uk": "пять=п'ять п'ять=п'ять україна=Україна їжак=їжак грунт~ґрунт київ=Київ",
    "el": "της=της τησ~της ειναι=είναι ελλαδα=Ελλάδα ανθρωπος=άνθρωπος",
    "fa": f"سلام=سلام میشود=می{ZWNJ}شود ایران=ایران کتاب=کتاب امریکا~آمریکا رییس~رئیس",
    "ar": "مرحبا~مرحبا الكتاب=الكتاب",
    "bg": "благодаря=благодаря българия=България",
    "bn": "কলম=কলম",
    "ca": "gracies=gràcies lhome=l'home colegi~col·legi barcelona=Barcelona",
    "cs": "dekuji=děkuji praha=Praha rada~řada",
    "da": "danmark=Danmark spørgsmål=spørgsmål",
    "fi": "kiitos=kiitos helsinki=Helsinki päivää=päivää",
    "fil": "salamat=salamat",
    "he": "שלום=שלום",
    "hi": "नमक=नमक",
    "hu": "koszonom=köszönöm budapest=Budapest",
    "id": "terima=terima anakanak=anak-anak jakarta=Jakarta",
    "is": "takk=takk reykjavik=Reykjavík",
    "ko": "ㅎㅏㄱㄱㅛㅇㅔ=학교에 ㅅㅏㄹㅏㅁㅇㅣ=사람이",
    "lt": "aciu=ačiū vilnius=Vilnius",
    "lv": "paldies=paldies ludzu=lūdzu",
    "mk": "благодарам=благодарам скопје=Скопје",
    "ms": "kasih=kasih",
    "nb": "norge=Norge spørsmål=spørsmål",
    "ro": "multumesc=mulțumesc intrun=într-un bucuresti=București",
    "sh": "hvala=hvala zagreb=Zagreb covjek=čovjek",
    "sk": "dakujem=ďakujem bratislava=Bratislava",
    "sl": "hvala=hvala clovek=človek",
    "sv": "sverige=Sverige förlåt=förlåt",
    "ta": "பணம~பணம்",
    "ur": "پاکستان=پاکستان",
    "vi": "nguoi=người khong=không",
}

MISSPELLINGS = {
    "en": "tshirt Tshirt longterm Longterm soninlaw",
    "fr": "ca etre coeur qu l jhabite Jhabite jattends",
    "de": "daß muß Strasse gross Fluß fuer",
    "es": "tambien despues aqui Rocambolesco Postureo",
    "pt": "tambem voce nao",
    "it": "perchè po pò piu un'altro",
    "pl": "sie byl moze",
    "tr": "Istanbul İrak degil cok",
    "el": "τησ ειναι απο",
    "fa": "\u0643ه ا\u064aن میشود",
    "ko": "습니다 었",
    "ro": "mulţumesc şi",
}

# The small word lists of these languages contain none of the slurs that their patterns match.
LANGUAGES_WITHOUT_SLURS = {"ko", "lt", "lv", "ro", "sl", "vi"}


def read_word_list(language: str) -> dict[str, str]:
    """Maps each spelling in the language's word list to its attributes."""
    lines = (ROOT / f"build/word-lists/{language}.combined").read_text(encoding="utf-8")
    pairs = (line.removeprefix(" word=").partition(",")[::2] for line in lines.splitlines()[1:])
    return dict(pairs)


@pytest.mark.parametrize("language", LANGUAGES)
def test_swipes_decode_to_expected_spelling(language: str) -> None:
    layout = LANGUAGES[language]["layout"]
    cases = SWIPES[language].split()
    pairs = [case.replace("~", "=").split("=") for case in cases]
    rows = b"".join(make_row(keys, layout) for keys, _ in pairs)
    result = run_cli(
        "decode", "--layout", layout, "--lexicon", language, "--top", "4", "-", stdin=rows
    )
    assert result.status == 0, result.stderr
    failures = {
        case: line["words"]
        for case, (_, word), line in zip(cases, pairs, result.json_lines, strict=True)
        if word not in line["words"][: 4 if "~" in case else 1]
    }
    assert not failures


def test_context_selects_the_vietnamese_tone() -> None:
    sentences = ["cảm ơn bạn", "Tôi đang rất bận", "ở trên bàn"]
    layout = LANGUAGES["vi"]["layout"]
    rows = b"".join(
        make_row("ban", layout, sentence=sentence, word_idx=sentence.count(" "))
        for sentence in sentences
    )
    result = run_cli("decode", "--context", "--layout", layout, "--lexicon", "vi", "-", stdin=rows)
    assert result.top_words == [sentence.split()[-1] for sentence in sentences]


@pytest.mark.parametrize("language", MISSPELLINGS)
def test_word_list_excludes_common_misspellings(language: str) -> None:
    assert not read_word_list(language).keys() & MISSPELLINGS[language].split()


@pytest.mark.parametrize("language", LANGUAGES)
def test_word_list_tags_profanity_and_has_license_notice(language: str) -> None:
    attributes = set(read_word_list(language).values())
    assert any(text.endswith("possibly_offensive=true") for text in attributes)
    assert language in LANGUAGES_WITHOUT_SLURS or any("slur=true" in text for text in attributes)
    notice = (ROOT / f"build/assets/lexicons/{language}.NOTICE.txt").read_text(encoding="utf-8")
    for source in ("wordfreq", *LANGUAGES[language]["dictionaries"]):
        assert f"== {source} " in notice
