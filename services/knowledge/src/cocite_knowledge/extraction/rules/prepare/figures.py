"""Join each date and quantity into one word, so that the parser cannot split it."""

from collections.abc import Sequence

from cocite_knowledge.extraction.rules.words import Kind, Word, joined
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import find_quantities


def spot_values(words: Sequence[Word], text: str) -> list[Word]:
    if not any(character.isdigit() for word in words for character in word.text[:1]):
        return list(words)
    base = words[0].start
    sentence = text[base : words[-1].end]
    dates = find_dates(sentence)
    found = {base + date.start: (base + date.end, Kind.DATE, date.period.iso) for date in dates}
    for quantity in find_quantities(sentence, skip=dates):
        if any(map(str.isdigit, sentence[quantity.start : quantity.end])):
            found[base + quantity.start] = (base + quantity.end, Kind.QUANTITY, "")
    spotted, index = [], 0
    while index < len(words):
        end, kind, value = found.get(words[index].start, (0, Kind.PLAIN, ""))
        run = [word for word in words[index : index + 12] if word.end <= end]
        is_whole = bool(run) and run[-1].end == end
        spotted.append(joined(run, text, kind, value) if is_whole else words[index])
        index += len(run) if is_whole else 1
    return spotted
