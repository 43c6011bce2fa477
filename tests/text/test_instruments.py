import pytest

from cocite_text.english.instruments import particulars_of


@pytest.mark.parametrize(
    ("title", "text", "particulars"),
    [
        ("Tenancy Agreement", "Tenant: Ida Moen\nflat B, 14 Quay Street", ["14 Quay Street", "Ida Moen", "flat B"]),
        ("", "The tenant of Alder Yard is Ida Moen. The rent is £900.", ["Alder Yard", "Ida Moen"]),
        ("", "Invoice no. A-1041 from Norn Ropes. The total is £310.", ["Invoice no. A-1041", "Norn Ropes"]),
        ("Lease of Birch Wharf", "The rent is £900.", ["Birch Wharf"]),
        ("", "Ida Moen said that the council had signed a contract with Norn Ropes.", []),
        ("Crew rules", "Tidewell Ferries asks for notice. The notice period is 30 days.", []),
    ],
)  # fmt: skip
def test_only_an_instrument_has_particulars(title, text, particulars):
    assert particulars_of(title, text) == particulars
