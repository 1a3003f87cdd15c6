"""Reads a number with its unit, currency or rate."""

import re
from functools import cache, lru_cache
from typing import Any

from engram_graph.language.judge.stems import words
from engram_graph.language.judge.values import Amount
from engram_graph.language.words import is_stop_word

_SPELT = """zero one two three four five six seven eight nine ten eleven twelve fifteen twenty
thirty forty fifty sixty ninety"""
_NUMBER_WORDS = dict(zip(_SPELT.split(), [*range(13), 15, 20, 30, 40, 50, 60, 90], strict=True))
_SCALES = {"k": 1e3, "K": 1e3, "M": 1e6, "bn": 1e9}
_SCALES |= {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_CURRENCIES = {"usd": "$", "dollar": "$", "eur": "€", "euro": "€", "gbp": "£", "jpy": "¥"}
_PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month"}
_PERIODS |= {"yearly": "year", "annually": "year"}
# To pint, `mb` is a millibarn and `Mi` nothing at all.
_DATA_SIZE = re.compile(r"([kmgtp])(?:(i)b?|b)", re.IGNORECASE)
# With every prefix allowed, `app` would be an atto-point.
_PREFIXES = {""} | words("nano micro milli centi kilo mega giga tera peta kibi mebi gibi tebi")
_DIMENSIONS = ("second", "meter", "gram", "bit", "kelvin", "liter", "hertz", "watt", "volt", "bps")

_NUMBER = re.compile(
    rf"""(?P<every>(?i:every)\s+)?(?P<currency>[$€£¥]\s?)?
    (?:(?P<digits>-?(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,18}})(?:\.\d+)?(?:e-?\d\d?)?)
      |(?P<word>(?i:{"|".join(_NUMBER_WORDS)}))\b)
    (?:\s?(?P<scale>{"|".join(_SCALES)})\b)?""",
    re.VERBOSE,
)
_UNIT = re.compile(r"[ -]?(%|°?[^\W\d_]+)(?![\w-])")
_RATE = re.compile(r"(?P<noun> [a-z]+)??(?: per | an? |/)(?P<period>[a-z]+)\b")
_EVERY = re.compile(
    rf"(?:every|once an?) ([a-z]+)\b|({'|'.join(_PERIODS)})(?=[.,;]|$| at | on )", re.IGNORECASE
)
_RUNS_ON = re.compile(r"\w|[-./:]\w")


def read_amount(text: str, start: int) -> tuple[Amount, int] | None:
    """Return the amount that begins at `start`, and where it ends."""
    every = _EVERY.match(text, start)
    if every and (period := _period(every[1] or _PERIODS[every[2].lower()])):
        return Amount(period.magnitude, f"every {period.dimension}", period.unit), every.end()
    if not (number := _NUMBER.match(text, start)):
        return None
    digits, word = number["digits"], number["word"]
    magnitude = float(digits.replace(",", "")) if digits else _NUMBER_WORDS[word.lower()]
    magnitude *= _SCALES.get(number["scale"], 1)
    amount, end = Amount(magnitude, (number["currency"] or "").strip()), number.end()
    if (unit := _UNIT.match(text, end)) and (measured := _measure(magnitude, unit[1])):
        amount, end = amount if number["currency"] else measured, unit.end()
    if (rate := _RATE.match(text, end)) and (period := _period(rate["period"])):
        counted = f"{amount.dimension}{rate['noun'] or ''}".removesuffix("s")
        # A price by the year is another offer than a price by the month, not another price.
        per = period.unit if amount.dimension in _CURRENCIES.values() else period.dimension
        unit_name = f"{amount.unit}/{period.unit}"
        amount = Amount(amount.magnitude / period.magnitude, f"{counted}/{per}", unit_name)
        end = rate.end()
    if _RUNS_ON.match(text, end):
        return None
    if number["every"]:
        amount = Amount(amount.magnitude, f"every {amount.dimension}", amount.unit)
    return amount, end


def _period(word: str) -> Amount | None:
    amount = _measure(1, word.lower())
    return amount if amount and amount.dimension == "second" else None


def _measure(magnitude: float, word: str) -> Amount | None:
    if word in ("%", "percent"):
        return Amount(magnitude / 100, "%")
    if currency := _CURRENCIES.get(word.lower().removesuffix("s")):
        return Amount(magnitude, currency)
    if not (unit := _unit(word)):
        return None
    name, dimension = unit
    return Amount(float(_units().Quantity(magnitude, name).to(dimension).m), dimension, name)


@lru_cache(maxsize=4096)
def _unit(word: str) -> tuple[str, str] | None:
    """Return pint's name for a unit and its dimension's base unit, if it is an everyday one."""
    if size := _DATA_SIZE.fullmatch(word):
        word = f"{size[1].upper()}iB" if size[2] else f"{size[1].upper()}B".replace("K", "k")
    word = {"°C": "degC", "°F": "degF", "mo": "month"}.get(word, word)
    readings = [] if is_stop_word(word) else _units().parse_unit_name(word)
    if not readings or readings[0][0] not in _PREFIXES:
        return None
    name = "".join(readings[0])
    root = _units().get_root_units(name)[1]
    bases = (base for base in _DIMENSIONS if _units().get_root_units(base)[1] == root)
    return next(((name, base) for base in bases), None)


@cache
def _units() -> Any:
    # Importing pint and reading its definitions takes a third of a second.
    from pint import UnitRegistry

    return UnitRegistry()
