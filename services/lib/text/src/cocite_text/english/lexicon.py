"""The classes of English words, in lower case."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("the a an")
PREPOSITIONS = word_set(
    "in on at by to of for from with without within into onto upon over under after before during until against "
    "between among through throughout about above below near like unlike despite"
)
NEGATIONS = word_set("not never no none neither nor cannot nobody")
PLACE_OPENINGS = word_set(
    "new north south east west northern southern eastern western central upper lower great lake mount fort port "
    "cape san santa saint st los las"
)
# Before an office or a tie of kinship, these make it another one: a vice president is not the president.
NOT_THE_HOLDER = word_set("vice deputy assistant acting former ex future foster adopted adoptive step")
