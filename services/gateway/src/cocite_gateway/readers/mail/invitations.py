"""What a mail program shows of an invitation (iCalendar, RFC 5545) above the letter."""

import re

_LABELS = {"SUMMARY": "Event", "DTSTART": "Starts", "DTEND": "Ends", "RRULE": "Repeats", "LOCATION": "Place"}
_EVENT = re.compile(r"(?ms)^BEGIN:VEVENT\b(.*?)(?:^BEGIN:VALARM|^END:VEVENT|\Z)")
_FIELD = re.compile(r'(?m)^([A-Z]+)((?:"[^"\n]*"|[^":\n])*):([^\r\n]+)')
_MOMENT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)\d\d(Z?))?")
_ZONE = re.compile(r'TZID="?([^";]+)')


def events_in(calendar: str) -> str:
    """As plain text, with a paragraph for each field."""
    lines = []
    for event in _EVENT.findall(re.sub(r"\r?\n[ \t]", "", calendar)):
        for name, parameters, value in _FIELD.findall(event):
            if name in ("DTSTART", "DTEND") and (moment := _MOMENT.fullmatch(value)):
                year, month, day, hour, minute, is_utc = moment.groups()
                zone = "UTC" if is_utc else "".join(_ZONE.findall(parameters))
                label = "Ends before" if name == "DTEND" and not hour else _LABELS[name]  # That day is no part of it.
                lines.append(f"{label}: {year}-{month}-{day}" + f" {hour}:{minute} {zone}" * bool(hour))
            elif name in _LABELS:
                lines.append(f"{_LABELS[name]}: " + re.sub(r"\\(?:[nN]|(.))", lambda found: found[1] or " ", value))
            elif (name, value) == ("STATUS", "CANCELLED"):
                lines.append("Status: cancelled")
    return "\n\n".join(lines)
