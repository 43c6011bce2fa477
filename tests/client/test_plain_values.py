import datetime
import os
import subprocess
import sys

import pytest

from cocite._api import values
from cocite.errors import InvalidArgument
from cocite.files import find_documents
from cocite.v1.common_pb2 import TIER_SILVER, Metadata, Tier, Triplet


@pytest.mark.parametrize("spelling", ["silver", "Silver", "TIER_SILVER", TIER_SILVER])
def test_an_enum_takes_its_name_or_its_number(spelling):
    assert values.choice(Tier, spelling, "tier") == TIER_SILVER


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(InvalidArgument, match=r'^tier: "tin" is not one of bronze, silver, gold$'):
        values.choice(Tier, "tin", "tier")


def test_a_triplet_is_a_tuple_or_a_mapping():
    expected = Triplet(subject="Tarn", predicate="owns", object="Orla", time="2020")
    assert values.triplet(("Tarn", "owns", "Orla", "2020")) == expected
    assert values.triplet({"subject": "Tarn", "predicate": "owns", "object": "Orla", "time": "2020"}) == expected


@pytest.mark.parametrize("wrong", ["own", ("Tarn", "owns"), {"subjekt": "Tarn"}, ("Tarn", "employs", 40)])
def test_anything_else_is_no_triplet(wrong):
    with pytest.raises(InvalidArgument):
        values.triplet(wrong)


def test_metadata_keeps_fields_of_the_users_own():
    given = {"date": datetime.date(2020, 3, 9), "tags": "minutes", "shelf": 4, "author": None}
    assert values.metadata(given) == Metadata(date="2020-03-09", tags=["minutes"], extra={"shelf": "4"})


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_an_id_is_the_path_below_the_folder_or_the_files_name(tmp_path):
    make(tmp_path, "in/a.txt", "in/deep/b.txt", "in/.git/config", "in/~$lock.docx", "elsewhere/.c.txt")
    (tmp_path / "in/deep/loop").symlink_to(tmp_path / "in")
    assert list(find_documents(tmp_path / "in", tmp_path / "elsewhere/.c.txt")) == ["a.txt", "deep/b.txt", ".c.txt"]


def test_two_files_may_not_share_an_id_but_one_may_be_named_twice(tmp_path):
    make(tmp_path, "one/notes.txt", "two/notes.txt")
    assert len(find_documents(tmp_path / "one", tmp_path / "two/../one/notes.txt")) == 1
    with pytest.raises(InvalidArgument, match=r'would both get the id "notes\.txt"'):
        find_documents(tmp_path / "one", tmp_path / "two")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_in_an_old_encoding_still_gets_an_id(tmp_path):
    make(tmp_path, os.fsdecode(b"caf\xe9.txt"))
    assert list(find_documents(tmp_path)) == [r"caf\xe9.txt"]


def test_importing_the_package_loads_neither_grpc_nor_protobuf():
    code = "import sys, cocite; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "cocite" in loaded
    assert not {"grpc", "google.protobuf"} & set(loaded)
