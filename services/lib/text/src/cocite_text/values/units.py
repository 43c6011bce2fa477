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


_CODES = (
    "USD EUR GBP JPY CNY INR CHF CAD AUD NZD HKD SGD SEK NOK DKK PLN CZK RUB BRL MXN ZAR KRW AED SAR ILS EGP NGN IDR "
    "THB TRY"
)
_SIGNS = "$=USD US$=USD C$=CAD A$=AUD NZ$=NZD HK$=HKD S$=SGD R$=BRL €=EUR £=GBP ¥=JPY ₹=INR ₩=KRW ₽=RUB ₪=ILS"
CURRENCY_CODES = frozenset(_CODES.split())
CURRENCY_SIGNS = {code: code for code in CURRENCY_CODES} | dict(pair.split("=") for pair in _SIGNS.split())

# "base: factor spelling|spelling, factor ...". A word in the singular also stands for its plural.
# A pound is its own base, because the word does not say whether it is money or mass.
_TABLE = """
%: 1 %|percent|per cent|pct
percentage point: 1 percentage point, 0.01 basis point
USD: 1 dollar|us dollar|u.s. dollar
EUR: 1 euro
GBP: 1 pound sterling|pounds sterling|british pound
JPY: 1 yen
CNY: 1 yuan|renminbi
CHF: 1 swiss franc
CAD: 1 canadian dollar
AUD: 1 australian dollar
pound: 1 pound
m: 1 m|metre|meter, 1000 km|kilometre|kilometer, 0.01 cm|centimetre|centimeter, 0.001 mm|millimetre|millimeter
m: 1609.344 mi|mile, 1852 nautical mile, 0.9144 yd|yard, 0.3048 ft|foot|feet, 0.0254 inch|inches
m2: 1 m2|m²|sq m|square metre|square meter, 1e6 km2|km²|sq km|square km|square kilometre|square kilometer
m2: 2589988.110336 sq mi|square mile, 0.09290304 sq ft|square foot|square feet, 1e4 ha|hectare, 4046.8564224 acre
l: 1 l|L|litre|liter, 0.001 ml|mL|millilitre|milliliter, 1000 m3|m³|cubic metre|cubic meter
kg: 1 kg|kilo|kilogram, 1e-3 g|gram, 1e-6 mg|milligram, 1e-9 µg|mcg|microgram, 1000 tonne|metric ton
kg: 0.45359237 lb|lbs, 0.028349523125 oz|ounce
s: 1 sec|second, 0.001 ms|millisecond, 60 min|minute, 3600 h|hr|hrs|hour, 86400 day, 604800 week
month: 1 month, 12 yr|yrs|year, 120 decade, 1200 century|centuries
m/s: 1 m/s|metres per second|meters per second, 1000 km/s|kilometres per second|kilometers per second
m/s: 5/18 km/h|kph|kilometres per hour|kilometers per hour, 0.44704 mph|miles per hour, 463/900 knot
Pa: 1 Pa|pascal, 100 hPa|mbar|millibar, 1000 kPa, 3386.389 inHg, 6894.757 psi
W: 1 W|watt, 1e3 kW|kilowatt, 1e6 MW|megawatt, 1e9 GW|gigawatt
Wh: 1 Wh, 1e3 kWh, 1e6 MWh, 1e9 GWh, 1e12 TWh
Hz: 1 Hz|hertz, 1e3 kHz, 1e6 MHz, 1e9 GHz
byte: 1 byte, 1e3 kB|KB|kilobyte, 1e6 MB|megabyte, 1e9 GB|gigabyte, 1e12 TB|terabyte
byte: 1024 KiB, 1048576 MiB, 1073741824 GiB
°C: 1 °C|° C|℃|celsius|degrees celsius|degrees centigrade|degrees c
"""
_FAHRENHEIT = Unit("°C", Fraction(5, 9), Fraction(-160, 9))
_KELVIN = Unit("°C", offset=Fraction("-273.15"))


def _read_table() -> dict[str, Unit]:
    units = {sign: Unit(code) for sign, code in CURRENCY_SIGNS.items()}
    units |= dict.fromkeys(("°F", "° F", "℉", "fahrenheit", "degrees fahrenheit", "degrees f"), _FAHRENHEIT)
    units |= dict.fromkeys(("kelvin", "degrees kelvin"), _KELVIN)
    for line in _TABLE.strip().splitlines():
        base, multiples = line.split(": ")
        for multiple in multiples.split(", "):
            factor, spellings = multiple.split(" ", 1)
            units |= dict.fromkeys(spellings.split("|"), Unit(base, Fraction(factor)))
    return units


_UNITS = _read_table()


def unit_named(spelling: str) -> Unit | None:
    """Case matters in symbols, where mW is not MW, but not in words."""
    if unit := _UNITS.get(spelling):
        return unit
    word = spelling.lower()
    if len(word) < 3:
        return _UNITS.get(word) if word in ("km", "kg", "cm", "ft", "lb", "oz") else None
    return _UNITS.get(word) or (_UNITS.get(word[:-1]) if len(word) > 3 and word.endswith("s") else None)
