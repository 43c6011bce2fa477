"""The irregular verbs of English."""

# Base, past, participle. Alternatives are joined by a slash.
_IRREGULAR_VERBS = """
arise arose arisen; awake awoke awoken; bear bore born/borne; beat beat beaten; become became become;
beget begot/begat begotten; begin began begun; behold beheld beheld; bend bent bent; bid bade bidden;
bind bound bound; bite bit bitten; bleed bled bled; blow blew blown; break broke broken; breed bred bred;
bring brought brought; broadcast broadcast broadcast; build built built; burn burnt burnt; buy bought bought;
cast cast cast; catch caught caught; choose chose chosen; come came come; cost cost cost; cut cut cut;
deal dealt dealt; dig dug dug; do did done; draw drew drawn; drink drank drunk; drive drove driven;
dwell dwelt dwelt; eat ate eaten; fall fell fallen; feed fed fed; feel felt felt; fight fought fought;
find found found; flee fled fled; fly flew flown; forbid forbade forbidden; forget forgot forgotten;
forgive forgave forgiven; forsake forsook forsaken; freeze froze frozen; get got got/gotten; give gave given;
go went gone; grow grew grown; hang hung hung; have had had; hear heard heard; hide hid hidden; hit hit hit;
hold held held; hurt hurt hurt; keep kept kept; know knew known; lay laid laid; lead led led; learn learnt learnt;
leave left left; lend lent lent; let let let; lie lay lain; light lit lit; lose lost lost; make made made;
mean meant meant; meet met met; overcome overcame overcome; oversee oversaw overseen; overtake overtook overtaken;
overthrow overthrew overthrown; pay paid paid; put put put; quit quit quit; read read read; rebuild rebuilt rebuilt;
rewrite rewrote rewritten; ride rode ridden; rise rose risen; run ran run; say said said; see saw seen;
seek sought sought; sell sold sold; send sent sent; set set set; shake shook shaken; shoot shot shot;
show showed shown; shut shut shut; sing sang sung; sink sank sunk; sit sat sat; slay slew slain; sleep slept slept;
smite smote smitten; speak spoke spoken; spend spent spent; spin spun spun; split split split; spread spread spread;
stand stood stood; steal stole stolen; strike struck struck/stricken; swear swore sworn; sweep swept swept;
take took taken; teach taught taught; tear tore torn; tell told told; think thought thought; throw threw thrown;
understand understood understood; undertake undertook undertaken; uphold upheld upheld; wear wore worn; wed wed wed;
win won won; withdraw withdrew withdrawn; withhold withheld withheld; withstand withstood withstood;
write wrote written
"""
IRREGULAR_FORMS = [[form.split("/") for form in verb.split()] for verb in _IRREGULAR_VERBS.split(";")]
"""For each verb, the spellings of its base, its past and its participle."""
