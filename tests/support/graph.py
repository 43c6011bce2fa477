"""An invented world of imported claims, and the GRAPH route's four calls without the wording."""

VOCABULARY = """
relations:
  Express intent to meet or negotiate:
  Make an optimistic comment:
    asked_as: [speak optimistically about]
  Provide humanitarian aid:
  Fight with artillery:
    asked_as: [attack with artillery]
  GENRE:
    subject_kinds: [film]
  STAR_IN:
    roles: [actor]
"""

CLAIMS = """
Corvane | acquired | Bluefin Labs | 2018-04-02
Corvane | acquired | Ostrel | 2021-09-14
Norvik Systems | bought | Talon Robotics | 2021-02-01
Amara Okafor | founded | Corvane | 2001
Ines Roy | founded | Ostrel
Paul Roy | founded | Ostrel
Corvane | is based in | Leeds
Ostrel | is based in | Leeds
Ostrel | was founded in | 1999
Ines Roy | was born in | Lyon
Ines Roy | date of birth | 9 March 1970
Ines Roy | married | Peter Voss
Corvane | ships | 300
Tern kettle | price | $42
Tern kettle | height | 24 cm
Corvane | motto | Ever onward
Corvane | audits | Quill Press
Ragna | slew | Halvard
Aldric | slew | Berengar's son
Eirik | killed | Torvald's son
Osmund | killed | Torvald
Denmark | visited | Peru | 2005-03-01
Maja Lind | visited | Peru | 2006-03-09
Police (Denmark) | visited | Peru | 2006-03-20
Defense / Security Ministry (Norway) | visited | Peru | 2006-11-02
Denmark | visited | Peru | 2008-01-15
Maja Lind | visited | South Tessel | 2009-05-05
Maja Lind | Express intent to meet or negotiate | Peru | 2006-01-01
Denmark | Make an optimistic comment | Peru | 2007-01-01
Denmark | Provide humanitarian aid | Peru | 2007-08-20
Gudrun | Fight with artillery | Peru | 2004-01-01
The Last Harbour | directed_by | Nils Ekdahl
Harbour | directed_by | Vera Holm
After Dark in 1999 | directed_by | Vera Holm
Who We Were | directed_by | Nils Ekdahl
The Last Harbour | written_by | Vera Holm
The Last Harbour | starred | Tove Aas
The Last Harbour | starred | Jon Brekke
Harbour | starred | Jon Brekke
Who We Were | starred | Lena Foss
The Last Harbour | genre | Drama
Harbour | genre | Comedy
Who We Were | genre | Western
Who We Were | release year | 2011
"""


def claims(table, source="register"):
    """Each line has a subject, a predicate, an object and perhaps a time."""
    rows = ([cell.strip() for cell in line.split("|")] for line in table.strip().splitlines())
    return [dict(zip(("subject", "predicate", "object", "time"), row, strict=False), source=source) for row in rows]


def populate(client):
    client.put_vocabulary(VOCABULARY)
    client.put_aliases({"Ragna": ["the Red Queen", "daughter of Sunniva"], "Halvard": ["Ironhand"]})
    client.add_triplets(claims(CLAIMS))
    client.wait()


def planned(client, question):
    return client.plan(question, client.link(question))


def resolved(client, question, **options):
    response = planned(client, question)
    assert response.HasField("plan"), response.reason
    matched = client.match(response.plan, **options)
    return client.resolve(response.plan, matched.events, matched.entities)


def answers(client, question, **options):
    result = resolved(client, question, **options)
    items = [*result.agents, *result.patients, *result.values, *result.beneficiaries]
    return "; ".join(sorted(item.canonical_name for item in items))
