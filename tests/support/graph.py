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
Caldrin | acquired | Birchel Labs | 2018-04-02
Caldrin | acquired | Orvane | 2021-09-14
Nerrin Systems | bought | Thrush Robotics | 2021-02-01
Adaeze Obiora | founded | Caldrin | 2001
Irene Rask | founded | Orvane
Paul Rask | founded | Orvane
Caldrin | is based in | Lisbon
Orvane | is based in | Lisbon
Orvane | was founded in | 1999
Irene Rask | was born in | Lucca
Irene Rask | date of birth | 9 March 1970
Irene Rask | married | Peter Vidal
Caldrin | ships | 300
Tern mill | is located in | Dalby
annual fee | stands at | $250
deadline | stands at | 14 March 2027
Tormod | supported | Einar
Tern kettle | price | $42
Tern kettle | height | 24 cm
Caldrin | motto | Ever onward
Caldrin | audits | Quern Press
Runa | slew | Hallbjorn
Alaric | slew | Baldwin's son
Einar | killed | Tormod's son
Oswin | killed | Tormod
Denmark | visited | Peru | 2005-03-01
Mette Lorch | visited | Peru | 2006-03-09
Police (Denmark) | visited | Peru | 2006-03-20
Defense / Security Ministry (Norway) | visited | Peru | 2006-11-02
Denmark | visited | Peru | 2008-01-15
Mette Lorch | visited | South Tavira | 2009-05-05
Mette Lorch | Express intent to meet or negotiate | Peru | 2006-01-01
Denmark | Make an optimistic comment | Peru | 2007-01-01
Denmark | Provide humanitarian aid | Peru | 2007-08-20
Gyda | Fight with artillery | Peru | 2004-01-01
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
    client.put_aliases({"Runa": ["the Red Queen", "daughter of Solveig"], "Hallbjorn": ["Ironhand"]})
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
