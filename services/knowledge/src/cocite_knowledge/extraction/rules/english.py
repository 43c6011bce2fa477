"""Classes of English words that the rules share. Relations and their wordings are in the vocabulary, not here."""

from cocite_text.english.inflection import verb_stem
from cocite_text.english.lexicon import word_set


def stems(words: str) -> frozenset[str]:
    """For comparing with `Word.stem`."""
    return frozenset(verb_stem(word, infinitive=True) for word in words.split())


BE = word_set("be is are was were am been being")
HAVE = word_set("have has had having")
ARTICLES = word_set("the a an")
DETERMINERS = ARTICLES | word_set("that this these those every each any some no another")
FUNCTION_WORDS = (
    BE
    | HAVE
    | DETERMINERS
    | word_set(
        "i me my we us our you your he him his she her it its they them their who whom whose which what when where why "
        "how and or but nor for so yet if unless although though because since while whereas whether as than then "
        "thus therefore however meanwhile afterwards afterward later earlier now today yesterday tomorrow here there "
        "in on at by to of from with without within into onto upon over under after before during until against "
        "between among amongst through throughout about above below near like unlike despite according following "
        "do does did will would shall should can could may might must not never also even only just still again once "
        "both all many most much more few several such other either neither none one two three let o oh yes indeed "
        "soon next last finally perhaps together thereupon whereupon hence alas lo behold whoever whatever"
    )
)
CALENDAR = word_set(
    "january february march april may june july august september october november december "
    "monday tuesday wednesday thursday friday saturday sunday"
)

# The parser learned from modern news, so it is shown the word that it knows.
MODERN = {
    **dict(
        pair.split(":")
        for pair in "thou:you thee:you ye:you thy:your thine:your hath:has hast:have hadst:had doth:does dost:do "
        "didst:did wast:were wert:were wilt:will shalt:shall canst:can wouldst:would shouldst:should couldst:could "
        "mayst:may unto:to whilst:while amongst:among n't:not".split()
    ),
    "viz.": "namely",
    "viz": "namely",
}
STAND_INS = {
    "slew": "killed",
    "slain": "killed",
    "slay": "kill",
    "slays": "kills",
    "slaying": "killing",
    "slayer": "killer",
    "smote": "struck",
    "beheld": "saw",
    "beholding": "seeing",
    "begat": "fathered",
    "begot": "fathered",
    "forsook": "abandoned",
    "vanquished": "defeated",
    "despatched": "sent",
    "felled": "killed",
    "cursed": "attacked",
    "crowned": "appointed",
    "accursed": "attacked",
}

MEN = word_set("mr sir king prince emperor lord son father brother husband uncle nephew grandson grandfather sire")
WOMEN = word_set(
    "mrs ms miss dame queen princess empress lady daughter mother sister wife aunt niece granddaughter grandmother"
)
KIN = word_set(
    "son daughter father mother brother sister wife husband uncle aunt nephew niece grandson granddaughter "
    "grandfather grandmother cousin child widow sire"
)
PEOPLE = (
    MEN
    | WOMEN
    | KIN
    | word_set(
        "man woman hero warrior bowman archer knight monarch ruler chief god goddess sage saint one latter friend"
    )
)
UNREAL = word_set(
    "planned proposed possible potential attempted failed alleged rumoured rumored pending expected intended "
    "prospective future would-be supposed aborted abandoned impending imminent next likely no"
)
RULERS = word_set("ruler king lord chief monarch")
OFFICES = word_set(
    "king queen emperor empress ruler sovereign heir regent commander generalissimo general captain leader chief "
    "president governor mayor minister chancellor chairman chairwoman director secretary ambassador bishop pope"
)
FIRMS = word_set("company firm group business startup start-up corporation bank retailer manufacturer publisher")
SETTLEMENTS = word_set("city town village port state province county island kingdom suburb region")
FIRM_ENDINGS = word_set(
    "labs laboratories robotics technologies capital partners ventures motors energy media software networks "
    "pharmaceuticals logistics clinics health foods studios airways insurance solutions international "
    "brewery mills optics"
)
PLACE_OPENINGS = word_set(
    "new north south east west northern southern eastern western central upper lower great lake mount fort port "
    "cape san santa saint st los las"
)
