"""The English in which people ask about tables."""

from cocite_text.english.inflection import singular
from cocite_text.english.lexicon import ARTICLES, BE, DO, HAVE, POSSESSIVES, word_set

# "part of speech, meaning: phrase|phrase".
_PHRASES = """
ask, count: how many|count|number of|count of|no of|total number of|how often|how many times|total count of
ask, amount: how much
ask, thing: which|what|list|show|name|give|find|tell|names of|name of|who or what|which ones|which one
ask, person: who|whom|whose
ask, time: when
ask, place: where
aggregate, sum: total|sum|sum of|sum up|add up|combined|altogether|together|overall|in all|in total|grand total
aggregate, mean: average|mean|avg|on average|averaged
aggregate, median: median
distinct,: different|distinct|unique
top, highest: highest|largest|biggest|greatest|maximum|max|top|peak|higher|larger|bigger|greater
top, lowest: lowest|smallest|minimum|min|bottom|lower|smaller
top, most: most|more|the most
top, fewest: fewest|least|fewer|less|the least
top, latest: latest|last|newest|most recent|most recently|newer|later|more recent|more recently
top, earliest: earliest|first|earlier
often,: common|frequent|often|frequently|popular|commonly|busy
single,: single|individual
nth, 1: second|2nd
nth, 2: third|3rd
bound, above: over|above|more than|greater than|higher than|larger than|bigger than|exceed|exceeds|exceeded|exceeding
bound, above: in excess of|>
bound, at least: at least|>=|≥|a minimum of|no less than|no fewer than|greater than or equal to|at or above
bound, below: under|below|less than|fewer than|lower than|smaller than|<
bound, at most: at most|<=|≤|a maximum of|no more than|up to|less than or equal to|at or below
bound, is: exactly|=|==|equal to|equals
onward, at least: or more|or above|or over|or higher|or greater|or later|and above|and over|and up|onwards|onward|+
onward, at most: or less|or fewer|or below|or under|or lower|or earlier|and below|and under
since, above: after|later than
since, at least: since|on or after|in or after|starting
since, below: before|prior to|earlier than
since, at most: until|till|through|on or before|in or before|by the end of|up until
not,: not|non|neither|excluding|exclude|except|other than|apart from|outside|outside of|besides|!=|<>|≠|but not
not,: not including|not counting|ignoring|except for|aside from|leaving out|never|all but|everything but
no,: no|without|missing|lack|lacks|lacking|out of|zero
blank,: blank|empty
between,: between
and,: and|but
or,: or|nor
of,: of|'s|for
from,: from
to,: to|than|versus|vs|compared to|compared with|-
by,: by|per|each|for each|in each|broken down by|grouped by
grain, year: year|years
grain, quarter: quarter|quarters
grain, month: month|months
share,: percent|percentage|proportion|share|fraction|%
change, gap: difference|gap|differ
change, difference: change|changed|increase|increased|grow|grew|growth|rise|rose|how many more|how much more
change, difference: how much higher|how much larger|how much bigger
change, fall: decrease|decreased|fall|fell|drop|dropped|how many fewer|how much less|how much lower
change, ratio: ratio
everywhere,: all files|all the files|all sheets|all the sheets|all tables|all the tables|all years|all months
"""
PHRASES = {
    tuple(phrase.split()): (line.partition(",")[0], line.partition(":")[0].partition(",")[2].strip())
    for line in _PHRASES.strip().splitlines()
    for phrase in line.partition(": ")[2].split("|")
}

# An adjective names a measure and a direction at once. "Older" is of an age only where a table has one.
REWORDINGS = {
    r"(?<=\w)n't\b": " not",
    r"\ban? (hour|day|week|minute)\b": r"1 \1",
    r"\bbest(?= (?:rat|scor))": "highest",
    r"\bworst(?= (?:rat|scor))": "lowest",
    r"\b(what|who|where|when|there|that)'?s\b": r"\1 is",
    r"\bbest[- ]sell(?:ing|er)\b": "most sold",
    r"\b(?:1st|first) quarter(?: of)?": "Q1",
    r"\b(?:2nd|second) quarter(?: of)?": "Q2",
    r"\b(?:3rd|third) quarter(?: of)?": "Q3",
    r"\b(?:4th|fourth) quarter(?: of)?": "Q4",
    r"\bbusiest\b": "most busy",
    r"\byears? (?:old|of age)\b": "age",
    r"\bhow (old|long|tall|heavy|far|expensive)\b": r"what \1",
    r"\bmore expensive than\b": "price over",
    r"\b(?:cheaper|less expensive) than\b": "price under",
    r"\bcheape(?:st|r)\b": "lowest price",
    r"\b(?:dearest|priciest|costliest)\b": "highest price",
    r"\b(old|long|tall|heav|wide?)i?er than\b": r"\1 over",
    r"\b(old|long|tall|heav|wide?)i?e(?:st|r)\b": r"highest \1",
    r"\byounger than\b": "age under",
    r"\byounge(?:st|r)\b": "lowest age",
    r"\bshorter than\b": "long under",
    r"\bshorte(?:st|r)\b": "lowest long",
    r"\blighte(?:st|r)\b(?! than)": "lowest weight",
}

VERBS = BE | HAVE | DO
"""Where a question's subject ends."""
LIGHT_VERBS = word_set(
    "work base locate live place make raise handle carry come go belong use own run hold get got take log record list "
    "file submit enter appear occur happen receive bring put keep manage offer contain include involve mark class "
    "classify bear teach play win generate produce create exist serve cover call name "
    "operate lead head employ charge achieve attend study score spend sit fly travel drive report"
)
"""They tie a row to its cells and select nothing, as "refunded" and "cancelled" do."""
FILLERS = (VERBS | ARTICLES | POSSESSIVES | word_set(
    "in on at with as into during across among there that this it they them we our us i me my you your "
    "all any every still currently now please can could either whole entire so far ever out up table sheet "
    "spreadsheet yet those these file data dataset ones inclusive"
))  # fmt: skip
DOING = DO | {"have", "has", "had"}
TRADING = word_set("sell sold buy bought ordered")
FIGURES = word_set("score value figure level number amount")
"""They add nothing to a heading: "Math score"."""
WORKS = {"author": word_set("book"), "director": word_set("film movie"), "artist": word_set("song track album")}
"""What the rows are, in a table with such a heading."""
DOERS = ("er", "or", "ee", "ant", "ist", " by")
ROW_NOUNS = word_set("row entry record line item thing everything transaction listing result")
PEOPLE = word_set("people person employee staff worker member colleague everyone anyone individual")
PEOPLE_HEADINGS = PEOPLE | word_set(
    "name customer client owner manager author assignee rep salesperson agent student "
    "pupil patient guest applicant candidate player driver contact user lead"
)
PLACE_HEADINGS = word_set(
    "city town location office site country region address venue port room warehouse branch destination"
)
NAMING = word_set("id name no number code ref title")
"""A heading with one of these is named without it: "Order ID"."""
ADDED_UP = word_set(
    "amount revenue sales spend spending expenses quantity qty units total profit income turnover volume count "
    "budget actual net gross vat tax"
)
NEVER_ADDED = word_set("price rate salary age score rating percent percentage fare average height weight temperature")
LEVELS = word_set("balance stock inventory headcount employees staff population subscribers members")
"""They add up over places, but not over time."""
QUANTITIES = word_set("quantity qty units sold stock")
# A word stands for the first of its group that a table has a heading for.
SYNONYMS = tuple(
    group.split()
    for group in (
        "price cost fee fare charge expensive",
        "amount amt spend spent expense cost total value worth money pay paid actual",
        "revenue sales turnover takings income earn amount total",
        "salary pay wage compensation income earn paid payroll",
        "quantity qty units sold bought ordered",
        "stock inventory quantity qty",
        "age old",
        "duration length hours minutes days seconds runtime time long pages",
        "height tall",
        "width wide wid",
        "weight mass weigh heavy heav",
        "distance km miles far",
        "population inhabitants residents people",
        "score rating points pts marks",
        "department dept team division",
        "customer client buyer",
        "supplier vendor",
        "category type kind",
        "role title position job",
        "city town",
        "date day",
        "headcount employees staff people workers",
        "owner assignee assigned responsible",
        "temperature temp",
        "position pos rank",
        "rainfall rain precipitation",
        "published released year",
        "author writer wrote",
        "product item goods",
        "order purchase",
        "country nation",
    )
)
ENDS = {"from": word_set("from origin source departure sender"), "to": word_set("to destination arrival recipient")}


def is_plural(phrase: str) -> bool:
    last = phrase.lower().partition(" (")[0].rpartition(" ")[2]
    return singular(last) != last or last in ("people", "staff", "everyone", "everything")
