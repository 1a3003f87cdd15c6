"""Reads a date or a time of day, however little of it is written."""

import re

from engram_graph.language.judge.values import Clock, Day

# Not the `calendar` module's, which follow the locale.
_NAMES = """January February March April May June July August September October November December
Monday Tuesday Wednesday Thursday Friday Saturday Sunday"""
_MONTHS, _WEEKDAYS = _NAMES.split()[:12], _NAMES.split()[12:]


def _spellings(names: list[str]) -> str:
    # Short forms keep their capital, or `sat` and `may` would be dates.
    return "|".join(
        f"(?i:{name}s?)|{name[:4]}|{name[:3]}" if name != "May" else name for name in names
    )


_MONTH = rf"(?P<month>{_spellings(_MONTHS)})"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?(?![\d:])"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d))?"
_END = r"(?![\w-])"
_DAYS = [
    re.compile(pattern + _END)
    for pattern in (
        r"(?P<year>\d{4})-(?P<month>[01]\d)-(?P<day>[0-3]\d)",
        rf"{_DAY} (?:of )?{_MONTH}{_YEAR}",
        rf"{_MONTH}(?: {_DAY})?{_YEAR}",
        rf"(?P<weekday>{_spellings(_WEEKDAYS)})",
    )
]
_CLOCK = re.compile(
    r"""(?:(?P<named>noon|midnight)
      |(?P<hour>[012]?\d)(?=:\d\d|\s?[apAP]\.?[mM]\b)(?::(?P<minute>[0-5]\d))?
       (?:\s?(?P<half>[apAP])\.?[mM]\b)?)
    (?:\s(?P<zone>UTC|[A-Z]{1,3}T))?(?![\w:])""",
    re.VERBOSE,
)


def read_moment(text: str, start: int) -> tuple[Day | Clock, int] | None:
    """Return the date or time that begins at `start`, and where it ends."""
    for pattern in _DAYS:
        if found := pattern.match(text, start):
            fields = {name: _number(part) for name, part in found.groupdict().items() if part}
            return Day(**fields), found.end()
    if found := _CLOCK.match(text, start):
        return _clock(found), found.end()
    return None


def _number(part: str) -> int:
    if part.isdigit():
        return int(part)
    short = part[:3].title()
    names = _MONTHS if any(month.startswith(short) for month in _MONTHS) else _WEEKDAYS
    return [name[:3] for name in names].index(short) + 1


def _clock(found: re.Match[str]) -> Clock:
    if found["named"]:
        return Clock(12 * 60 * (found["named"] == "noon"), found["zone"], either_half=False)
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] in "pP")
    either_half = not found["half"] and hour <= 12 and not found["hour"].startswith("0")
    return Clock(hour * 60 + int(found["minute"] or 0), found["zone"], either_half)
