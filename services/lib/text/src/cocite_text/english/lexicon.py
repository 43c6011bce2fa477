"""The classes of English words, in lower case. Relations and their wordings are in a collection's vocabulary."""

from cocite_text.values.dates import MONTHS


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Grammar.

COPULAS = word_set("is are was were")
BE = COPULAS | word_set("be am been being")
HAVE = word_set("have has had having")
DO = word_set("do does did")
MODALS = word_set("will would shall should may might can could must")
AUXILIARIES = COPULAS | DO | MODALS | word_set("have has had")
"""The verbs that can open a question or take "not"."""
ARTICLES = word_set("the a an")
DETERMINERS = ARTICLES | word_set("that this these those every each any some no another")
POSSESSIVES = word_set("his her its their")
NOUN_OPENERS = ARTICLES | POSSESSIVES | word_set("some any")
"""What may stand before a noun and leave its meaning as it is."""
SUBJECT_PRONOUNS = word_set("i you he she it we they")
OBJECT_PRONOUNS = word_set("me you him her it us them")
THIRD_PERSONS = word_set("he him she her it they them")
PRONOUNS = SUBJECT_PRONOUNS | OBJECT_PRONOUNS | POSSESSIVES | word_set("my our your")
RELATIVE_PRONOUNS = word_set("who whom which that")
QUESTION_WORDS = word_set("who whom whose what which when where why how")
CONJUNCTIONS = word_set("and or but nor so yet if unless although though because since while whereas whether than")
OBJECT_PREPOSITIONS = word_set(
    "about against as at by for from in into of on over regarding to toward towards under upon with"
)
"""Those that lead from a verb or a noun to the other party: "vote against", "the sale to"."""
PREPOSITIONS = OBJECT_PREPOSITIONS | word_set(
    "without within onto after before during until between among through throughout above below near like unlike "
    "despite"
)
VERB_PARTICLES = word_set("up down out off away back over")
QUANTIFIERS = word_set("all any each every both either many most much more few several some such other")
LINKING_ADVERBS = word_set(
    "also then thus therefore however hence meanwhile furthermore moreover additionally afterwards afterward"
)
NEGATIVE_ADVERBS = word_set("not never neither nor")
NOBODY = word_set("no none nobody nothing neither")
NEGATIONS = NEGATIVE_ADVERBS | NOBODY | word_set("cannot without")

FUNCTION_WORDS = (
    BE | HAVE | AUXILIARIES | DETERMINERS | PRONOUNS | QUESTION_WORDS | CONJUNCTIONS | PREPOSITIONS | QUANTIFIERS
    | LINKING_ADVERBS | NEGATIVE_ADVERBS | word_set("there only")
)  # fmt: skip
"""They join, hedge or refer, and a paraphrase is free to change them."""
SENTENCE_OPENERS = FUNCTION_WORDS | word_set(
    "later earlier now today yesterday tomorrow here according following even just still again once none one two "
    "three let o oh yes indeed soon next last finally perhaps together thereupon whereupon alas lo behold whoever "
    "whatever amongst"
)
"""A capital on one of these is no sign of a name."""
STOP_WORDS = COPULAS | DO | ARTICLES | POSSESSIVES | QUESTION_WORDS | (SUBJECT_PRONOUNS | {"there"}) | word_set(
    "be been has have had will would not and or but than that this of to in for with as on by at from into about after"
)  # fmt: skip
"""What a search leaves out. The index of names depends on it, so a change needs a new version of that index."""

# Time.

WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
CALENDAR = WEEKDAYS | {month.lower() for month in MONTHS}
FORMERLY = word_set("formerly previously once originally")
FORMER = word_set("former ex previous outgoing then onetime one-time")

# People.

TITLES = word_set(
    "mr mrs ms miss mx dr doctor prof professor sir dame rev reverend hon president senator sen governor gov mayor "
    "chancellor ambassador judge capt captain col colonel gen lt lieutenant sgt sergeant admiral"
)
RANKS = word_set("king queen prince princess emperor empress lord lady")
"""Unlike titles, these begin many names of places, firms and works: King Street."""
ABBREVIATED_TITLES = dict(
    pair.split(":")
    for pair in "gen:general col:colonel maj:major capt:captain lt:lieutenant sgt:sergeant cmdr:commander adm:admiral "
    "gov:governor sen:senator rep:representative pres:president prof:professor rev:reverend".split()
)
DEGREES = word_set("phd md esq mba obe mbe cbe qc kc")
ACADEMIC_DEGREES = word_set(
    "degree doctorate diploma bachelor master ba bs bsc bfa ma ms msc mfa mba llb llm jd md phd"
)
GENERATIONS = word_set("jr sr ii iii iv")
NAME_PARTICLES = word_set("van von de der den del della di da dos du la le ter bin ibn al el")
MEN = word_set("mr sir king prince emperor lord son father brother husband uncle nephew grandson grandfather sire")
WOMEN = word_set(
    "mrs ms miss dame queen princess empress lady daughter mother sister wife aunt niece granddaughter grandmother"
)
KIN = word_set(
    "son daughter father mother brother sister wife husband uncle aunt nephew niece grandson granddaughter "
    "grandfather grandmother cousin child widow sire"
)
PEOPLE = MEN | WOMEN | KIN | word_set(
    "man woman hero warrior bowman archer knight monarch ruler chief god goddess sage saint one latter friend"
)  # fmt: skip
RULERS = word_set("ruler king lord chief monarch")
OFFICES = word_set(
    "king queen emperor empress ruler sovereign heir regent commander generalissimo general captain leader chief "
    "president governor mayor minister chancellor chairman chairwoman director secretary ambassador bishop pope"
)
POSTS = (OFFICES - RANKS - {"heir"}).union(ABBREVIATED_TITLES.values()) | word_set(
    "congressman congresswoman speaker whip justice judge attorney commissioner councilman councilwoman sheriff "
    "premier chair treasurer officer manager coach editor spokesman spokeswoman archbishop cardinal rabbi marshal"
)
"""Written with a capital before a name, and no part of it: "Majority Leader Dana Voss"."""
NOT_THE_HOLDER = word_set("vice deputy lieutenant assistant acting former ex future foster adopted adoptive step")
"""Before an office or a tie of kinship, these make it another one: a vice president is not the president."""

# Bodies and places.

LEGAL_FORMS = word_set(
    "inc incorporated corp corporation co ltd limited llc llp lp plc pty pvt gmbh ag kg sa sarl srl nv bv asa oy oyj "
    "aps kk ab"
)
INSTITUTIONS = LEGAL_FORMS | word_set(
    "academy agency airlines alliance army assembly association authority bank board bureau centre center church "
    "college commission committee company council court department federation foundation fund government group "
    "holdings hospital industries institute league ministry museum nations office organisation organization "
    "parliament party police press school service services society systems trust union university "
    "republic kingdom states emirates islands netherlands philippines bahamas gambia us usa uk eu un uae"
)
"""They mark the name of a body or a country, whose article is optional. Keys depend on them."""
FIRMS = word_set("company firm group business startup start-up corporation bank retailer manufacturer publisher")
FIRM_ENDINGS = word_set(
    "labs laboratories robotics technologies capital partners ventures motors energy media software networks "
    "pharmaceuticals logistics clinics health foods studios airways insurance solutions international "
    "brewery mills optics"
)
SETTLEMENTS = word_set("city town village port state province county island kingdom suburb region")
COMPASS = word_set("north south east west northern southern eastern western")
PLACE_OPENINGS = COMPASS | word_set(
    "new central upper lower great lake mount fort port cape san santa saint st los las"
)
PLACE_ENDINGS = word_set("island islands road avenue bay county square airport station harbour river valley")
SITES = word_set("university college school academy institute hospital museum library hall stadium park center centre")

# Works and events.

WORKS = {
    noun: kind
    for kind, nouns in {
        "song": "song single track ballad hit duet",
        "album": "album ep lp record soundtrack",
        "film": "film movie documentary thriller comedy sequel",
        "series": "series show sitcom drama programme miniseries episode",
        "book": "book novel novella memoir poem essay story biography",
        "game": "game",
        "play": "play opera musical ballet",
        "painting": "painting sculpture portrait",
    }.items()
    for noun in nouns.split()
}
"""The kind of work that each noun names."""
BANDS = word_set("band group duo trio quartet")
EVENTS = word_set(
    "war wars battle siege revolution olympics games championship championships cup tournament festival conference "
    "summit election awards"
)

# Tables and documents.

# What a question about a figure may say without naming anything.
FIGURE_FRAMES = word_set(
    "amount value figure number level size company group firm table year quarter month period fiscal financial end "
    "respective respectively report record recognize recognise list show give state provide make get earn spend "
    "different distinct unique generate "
    "incur hold stand come much many did information according latest thousand million billion"
)
# The usual name of a line in accounts, and a pattern for its other names.
SAME_IN_ACCOUNTS = {
    "cost of revenue": r"cogs|cost of (?:goods sold|sales)",
    "general administrative": r"s?g ?& ?a",
    "revenue": r"(?:net )?(?:revenues?|sales(?! (?:tax|and|of|or)|,)|turnover)",
    "income per share": r"eps",
    "income": r"profits?(?! margin)|earnings",
    "operating income": r"income from operations",
    "research development": r"r ?& ?d",
    "expense": r"costs?(?! of)|spending|expenditures?|price|fees?",
    "cash": r"cash flows?|(?:net )?cash (?:\(?(?:provided|generated|used)(?: \w+)?\)?[ /]*)+",
    "receivable": r"(?:accounts|trade) receivables?|debtors",
    "payable": r"(?:accounts|trade) payables?|creditors",
    "employee": r"staff|headcount|workers|people",
    "total": r"(?<!condensed )consolidated(?! \w)|overall",
    "change": r"increased?|decreased?|variance|growth|difference",
    "percent": r"percentage|per cent",
}
DOCUMENT_KINDS = word_set(
    "agreement article brochure catalogue contract deck document email file filing guide handbook interview invoice "
    "lease letter manual memo minutes notes paper policy presentation proposal report sheet slides spreadsheet talk "
    "transcript"
)

# What a speaker says while thinking, or to show that they are listening.
HESITATIONS = word_set("um uh er erm ah oh mm hmm mhm huh yeah yep okay ok alright right well like gonna guess mean")
