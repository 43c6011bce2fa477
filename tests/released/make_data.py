"""Stores a small collection in each form that users keep: a data folder, an archive and a PostgreSQL dump.

Run it with the Python of a release, and commit the folder that it writes:

    scripts/with-cluster.sh RELEASE/.venv/bin/python tests/released/make_data.py tests/released/VERSION
"""

import json
import lzma
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

from google.protobuf.json_format import MessageToDict

import cocite
import cocite_local

ADMIN_KEY = "an-admin-key-for-these-tests"
REPORT = (
    "Norvik Marine acquired Pellin in 2015. The sale closed after a long review by the harbour board, which had asked "
    "for guarantees about the slipway and the jobs of the people who work there."
)
LETTER = """From: Mira Sol <mira@example.com>
To: office@example.com
Subject: Clay order
Date: Tue, 04 May 2021 09:30:00 +0000
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary=part

--part
Content-Type: text/plain

The stoneware clay arrives on 18 May 2021.
--part
Content-Type: text/plain
Content-Disposition: attachment; filename="terms.txt"

Pallets must be returned within thirty days.
--part--
"""
DOCUMENTS = {
    "history.txt": (
        "Irene Rask founded Tarn Works. Tarn Works was founded in 1998. The kiln is fired on Tuesdays.",
        {},
    ),
    "leaflet.txt": ("Tarn Works was founded in 1996.", {"author": "Mira Sol", "date": "2020-05", "tags": ["kilns"]}),
    "news/report.txt": (REPORT, {"date": "2015-06-01"}),
    "news/reprint.txt": (REPORT, {"date": "2015-06-02"}),
    "register.txt": ("Halden AG was founded in 1901. Halden Ltd was founded in 1975.", {}),
    "almanac.txt": ("Halden AG was founded in 1903.", {}),
    "lease.txt": ("Orla Corp. Europe signed the lease. The rent is 1200 per month. I am 42. She is 40.", {}),
    "rates.txt": ("Maximum cost per employee per month: 450 dollars", {}),
    "ofen.txt": ("Die Brennöfen werden jeden Dienstag angeheizt, und die Glasuren trocknen in der Halle.", {}),
    "horno.txt": ("Los hornos se encienden cada martes por la mañana.", {"language": "es"}),
    "firings.csv": ("Kiln,Glaze,Pieces\nAnagama,Shino,140\nRaku,Copper,35\nSalt,Ash,88\n", {}),
    "prices.md": ("# Prices\n\n| Item | Price ($) |\n| --- | --- |\n| Teapot | 64 |\n| Platter | 95 |\n", {}),
    "order.eml": (LETTER, {}),
}
VOCABULARY = "relations:\n  DEPOT:\n    attributes: [depot]\n    single_object: true\n"
AXIOMS = '[{"id": "sane-price", "statement": "A price is at most 500.", "rule": {"predicate": "price", "max": 500}}]'
CLAIMS = """source,subject,predicate,object
atlas,Tarn Works,depot,"Santa Rosa, Nueva Segovia"
gazetteer,Tarn Works,depot,"Santa Ana, Nueva Esparta"
atlas,Veltra AG,was founded in,1921
gazetteer,Veltra AG,was founded in,1923
directory,Veltra Ltd,was founded in,1968
atlas,Dorset Mills,depot,Veltra AG
gazetteer,Dorset Mills,depot,Moorland GmbH
atlas,Olaf Brandt,was born in,Lucca
gazetteer,Olaf Brandt,was born in,Oslo
atlas,Lotte Maes,was born in,Ghent
gazetteer,Lotte Maes,was born in,Bruges
atlas,Ida Vane,was born in,Derby
gazetteer,Ida Vane,was born in,Leeds
atlas,Blue Vase,price,12
gazetteer,Blue Vase,price,12
directory,Blue Vase,price,12
atlas,The Kiln Book,author,"Rask, Irene; Vidal, Peter"
atlas,the Works,permitted,night firing
"""
# The object of a fact in a conflict, and what a person decides about that conflict.
DECISIONS = {
    "1996": "keep",
    "1903": "keep",
    "1923": "keep",
    "Santa Ana, Nueva Esparta": "keep",
    "Veltra AG": "keep",
    "Ghent": {"keep_all": True},
    "Derby": {"strategy": "manual"},
}


def fill(client):
    """Gives the secret of the key that it makes."""
    client.put_vocabulary(VOCABULARY)
    client.put_axioms(AXIOMS)
    client.put_aliases({"Tarn Works": ["the Works"]})
    for name, (text, metadata) in DOCUMENTS.items():
        client.add_text(name, text, metadata=metadata, wait=False)
    client.import_file(CLAIMS.encode(), name="claims.csv")
    client.update_source("directory", origin="Chamber of Trade", date="2021-03", trust=0.9)
    client.wait()
    for value, decision in DECISIONS.items():
        [(conflict, fact)] = [(c, f) for c in client.conflicts() for f in c.facts if f.triplet.object == value]
        how = {"keep": fact.fact_id} if decision == "keep" else decision
        client.resolve_conflict(conflict.id, reasoning=f"Checked {value} in the archive.", **how)
    client.wait()
    client.set_quota(documents=500, bytes=9_000_000, calls_per_minute=6000)
    return client.create_key("reader", "read", calls_per_minute=600).secret


def shown(client):
    """What the release shows of the collection."""
    lists = {name: getattr(client, name)() for name in ("documents", "sources", "facts", "conflicts", "keys", "audit")}
    lists["quota"] = [client.quota()]
    return {name: [MessageToDict(item, preserving_proto_field_name=True) for item in lists[name]] for name in lists}


@contextmanager
def as_admin(data, **settings):
    with (
        cocite_local.Stack(data, require_keys=True, admin_key=ADMIN_KEY, **settings) as stack,
        cocite.Client(stack.target, api_key=ADMIN_KEY) as client,
    ):
        yield client


def main(target):
    target.mkdir(exist_ok=True)
    secrets = {}
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "data")
        with as_admin(data) as client:
            secrets["folder"] = fill(client)
            client.export(target / "archive.cocite")
            contents = shown(client)
        with tarfile.open(target / "folder.tar.xz", "w:xz") as packed:
            packed.add(data, "data")

        server = os.environ["COCITE_TEST_POSTGRES"]
        with as_admin(Path(scratch, "unused"), database_url=server) as client:
            secrets["dump"] = fill(client)
        pg_dump = Path(os.environ["COCITE_TEST_CLUSTER_BIN"], "pg_dump")
        dump = subprocess.check_output([pg_dump, "--no-owner", "--no-privileges", server])
        (target / "dump.sql.xz").write_bytes(lzma.compress(dump))
    lines = (f' "{name}": [\n  ' + ",\n  ".join(map(json.dumps, items)) + "\n ]" for name, items in contents.items())
    (target / "shown.json").write_text("{\n" + ",\n".join([f' "secrets": {json.dumps(secrets)}', *lines]) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
