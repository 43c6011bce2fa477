"""Units of measure and currencies, each with its way to a base unit.

This is a small table on purpose. It is matched against prose, where a full registry would read "a", "in" and "as" as
units, and it loads on the path of every question. Currencies are never converted.
"""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Unit:
    """`amount * factor + offset` is the amount in the base unit."""

    base: str
    factor: Fraction = Fraction(1)
    offset: Fraction = Fraction(0)


CURRENCY_CODES = frozenset(
    {
        "USD",
        "EUR",
        "GBP",
        "JPY",
        "CNY",
        "INR",
        "CHF",
        "CAD",
        "AUD",
        "NZD",
        "HKD",
        "SGD",
        "SEK",
        "NOK",
        "DKK",
    }
    | {
        "PLN",
        "CZK",
        "RUB",
        "BRL",
        "MXN",
        "ZAR",
        "KRW",
        "AED",
        "SAR",
        "ILS",
        "EGP",
        "NGN",
        "IDR",
        "THB",
        "TRY",
    }
)
CURRENCY_SIGNS = {
    **{
        "$": "USD",
        "US$": "USD",
        "C$": "CAD",
        "A$": "AUD",
        "NZ$": "NZD",
        "HK$": "HKD",
        "S$": "SGD",
        "R$": "BRL",
    },
    **{
        "€": "EUR",
        "£": "GBP",
        "¥": "JPY",
        "₹": "INR",
        "₩": "KRW",
        "₽": "RUB",
        "₪": "ILS",
    },
    **{code: code for code in CURRENCY_CODES},
}

# For each base unit, the spellings of each multiple. A word in the singular also stands for its plural.
_MULTIPLES = {
    "%": {"%|percent|per cent|pct": "1"},
    "percentage point": {"percentage point": "1", "basis point": "0.01"},
    "USD": {"dollar|us dollar|u.s. dollar": "1"},
    "EUR": {"euro": "1"},
    "GBP": {"pound sterling|pounds sterling|british pound": "1"},
    "JPY": {"yen": "1"},
    "CNY": {"yuan|renminbi": "1"},
    "CHF": {"swiss franc": "1"},
    "CAD": {"canadian dollar": "1"},
    "AUD": {"australian dollar": "1"},
    "pound": {"pound": "1"},  # Money or mass: the word does not say.
    "m": {
        **{
            "m|metre|meter": "1",
            "km|kilometre|kilometer": "1000",
            "cm|centimetre|centimeter": "0.01",
        },
        **{
            "mm|millimetre|millimeter": "0.001",
            "mi|mile": "1609.344",
            "nautical mile": "1852",
        },
        **{"yd|yard": "0.9144", "ft|foot|feet": "0.3048", "inch|inches": "0.0254"},
    },
    "m2": {
        "m2|m²|sq m|square metre|square meter": "1",
        "km2|km²|sq km|square km|square kilometre|square kilometer": "1000000",
        "sq mi|square mile": "2589988.110336",
        "sq ft|square foot|square feet": "0.09290304",
        **{"ha|hectare": "10000", "acre": "4046.8564224"},
    },
    "l": {
        "l|L|litre|liter": "1",
        "ml|mL|millilitre|milliliter": "0.001",
        "m3|m³|cubic metre|cubic meter": "1000",
    },
    "kg": {
        **{
            "kg|kilo|kilogram": "1",
            "g|gram": "0.001",
            "mg|milligram": "0.000001",
            "µg|mcg|microgram": "1e-9",
        },
        **{
            "tonne|metric ton": "1000",
            "lb|lbs": "0.45359237",
            "oz|ounce": "0.028349523125",
        },
    },
    "s": {
        **{
            "sec|secs|second": "1",
            "ms|millisecond": "0.001",
            "min|mins|minute": "60",
            "h|hr|hrs|hour": "3600",
        },
        **{"day": "86400", "week": "604800"},
    },
    "month": {
        "month": "1",
        "yr|yrs|year": "12",
        "decade": "120",
        "century|centuries": "1200",
    },
    "m/s": {
        "m/s|metres per second|meters per second": "1",
        "km/h|kph|kilometres per hour|kilometers per hour": "5/18",
        "km/s|kilometres per second|kilometers per second": "1000",
        **{"mph|miles per hour": "0.44704", "knot": "463/900"},
    },
    "Pa": {
        "Pa|pascal": "1",
        "hPa|mbar|millibar": "100",
        "kPa": "1000",
        "inHg": "3386.389",
        "psi": "6894.757",
    },
    "W": {
        "W|watt": "1",
        "kW|kilowatt": "1e3",
        "MW|megawatt": "1e6",
        "GW|gigawatt": "1e9",
    },
    "Wh": {"Wh": "1", "kWh": "1e3", "MWh": "1e6", "GWh": "1e9", "TWh": "1e12"},
    "Hz": {"Hz|hertz": "1", "kHz": "1e3", "MHz": "1e6", "GHz": "1e9"},
    "byte": {
        **{
            "byte": "1",
            "kB|KB|kilobyte": "1e3",
            "MB|megabyte": "1e6",
            "GB|gigabyte": "1e9",
            "TB|terabyte": "1e12",
        },
        **{"KiB": "1024", "MiB": "1048576", "GiB": "1073741824"},
    },
    "°C": {"°C|° C|℃|celsius|degrees celsius|degrees centigrade|degrees c": "1"},
}
_FAHRENHEIT = Unit("°C", Fraction(5, 9), Fraction(-160, 9))

_UNITS = {
    **{
        spelling: unit
        for base, multiples in _MULTIPLES.items()
        for spellings, factor in multiples.items()
        for unit in [Unit(base, Fraction(factor))]
        for spelling in spellings.split("|")
    },
    **dict.fromkeys(
        ("°F", "° F", "℉", "fahrenheit", "degrees fahrenheit", "degrees f"), _FAHRENHEIT
    ),
    **dict.fromkeys(
        ("kelvin", "degrees kelvin"), Unit("°C", offset=Fraction("-273.15"))
    ),
    **{sign: Unit(code) for sign, code in CURRENCY_SIGNS.items()},
}


def unit_named(spelling: str) -> Unit | None:
    """Case matters in symbols, where mW is not MW, but not in words."""
    if unit := _UNITS.get(spelling):
        return unit
    word = spelling.lower()
    if len(word) < 3:
        return (
            _UNITS.get(word) if word in ("km", "kg", "cm", "ft", "lb", "oz") else None
        )
    return _UNITS.get(word) or (
        _UNITS.get(word[:-1]) if len(word) > 3 and word.endswith("s") else None
    )
