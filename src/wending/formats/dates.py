"""One year, date or timestamp as people write it. Each parser raises `ValueError` with a reason."""

import re
from datetime import UTC, date, datetime, time
from typing import Literal, NamedTuple

from dateutil import parser

DateOrder = Literal["day_first", "month_first"]
Precision = Literal["year", "month", "day"]

_CLOCK = re.compile(r"(?:T|,? (?:at )?)(\d{1,2}:\d\d.*)$")
_YEAR_FIRST = re.compile(r"(\d{4})(?:\.0|[-/. ](\d\d?)(?:[-/. ](\d\d?))?)?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(?:(\d\d?)[-/.] ?)?(\d\d?)[-/.] ?(\d{4})")
_YEAR = re.compile(
    r"(?:(?:c|ca|circa|about|ad|©|p)\.? ?)?(?!\d\d?[-/]\d)(-?\d{1,4})(?:\.0+)?(?: ?[-/] ?\d{0,4})?"
    r" ?(?:(b\.?c\.?(?:e\.?)?)|a\.?d\.?|c\.?e\.?)?\.?",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"-?\d[.,](\d+)e\+?0?([0-3])", re.IGNORECASE)
LAST_YEAR = 2100
"""Later ones are slips, or a spreadsheet's numbers for the days of 1905 to 1927."""

_NAMES = parser.parserinfo()


class PartialDate(NamedTuple):
    """A year, a month or a day, held as its first day."""

    first_day: date
    precision: Precision

    def __str__(self) -> str:
        return self.first_day.isoformat()[: {"year": 4, "month": 7, "day": 10}[self.precision]]


def parse_year(text: str) -> int:
    """`1844`, `[1844]`, `c. 1844?`, `-350`, `350 BC`, the start of `1844-46`, or a date's year."""
    if re.fullmatch(r"\(\d{1,3}\)", text):  # as a spreadsheet may show a negative number
        raise ValueError("could be BC or AD")
    bare = re.sub(r"[\[\]()?]", "", text).strip()
    bare = re.sub(r"^([12])[,. ](\d{3})$", r"\1\2", bare)
    # A spreadsheet's 1.847E+03 is exact, but its 1.85E+03 has lost the last digit.
    if (match := _SCIENTIFIC.fullmatch(bare)) and len(match[1]) >= int(match[2]):
        bare = f"{float(bare.replace(',', '.')):g}"
    if match := _YEAR.fullmatch(bare):
        year = -abs(int(match[1])) if match[2] else int(match[1])
        if re.search(r"(?<!\d)\d{2,3}-+$", bare):  # Cataloguers write 184- for a decade.
            raise ValueError("is not an exact year")
        if year > LAST_YEAR:
            raise ValueError(f"is later than {LAST_YEAR}")
        return year
    try:
        return parse_date(bare, shown_order(bare) or "day_first").first_day.year
    except ValueError:
        raise ValueError("is not a year") from None


def parse_date(text: str, order: DateOrder | None = None) -> PartialDate:
    """A year, month or day. `order` settles `01/02/1838`; a time of day is ignored."""
    day_text = _day_part(text)
    if match := _YEAR_FIRST.fullmatch(day_text):
        year, month, day = match.groups()[:3] if match[1] else match.groups()[3:]
    elif match := _YEAR_LAST.fullmatch(day_text):
        day, month, year = match.groups()
        order = order or shown_order(text)
        if order is None and depends_on_order(text):
            raise ValueError("could be day-first or month-first")
        if day and order == "month_first":
            day, month = month, day
    else:
        year, month, day = _named_month_parts(day_text)
    if int(year) > LAST_YEAR:
        raise ValueError(f"is later than {LAST_YEAR}, and may be a spreadsheet's day number")
    # Databases write an unknown month or day as 00.
    month_number, day_number = int(month or 0), int(day or 0)
    try:
        first_day = date(int(year), month_number or int(not day_number), day_number or 1)
    except ValueError:
        raise ValueError("is not a day of the calendar") from None
    return PartialDate(first_day, "day" if day_number else "month" if month_number else "year")


def parse_timestamp(text: str, order: DateOrder | None = None) -> datetime:
    """A moment in UTC, without a zone. Takes seconds or milliseconds since 1970 too."""
    if re.fullmatch(r"\d{9,13}(\.\d+)?", text):
        seconds = float(text) / (1000 if float(text) >= 1e11 else 1)
        return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)
    moment = datetime.combine(parse_date(text, order).first_day, time())
    try:
        if clock := _CLOCK.search(text):
            moment = parser.parse(clock[1], default=moment, tzinfos=_utc_offset)
        return moment.replace(tzinfo=None) - moment.utcoffset() if moment.tzinfo else moment  # type: ignore[operator]
    except (ValueError, OverflowError):
        raise ValueError("has a time of day or a zone that is not understood") from None


def shown_order(text: str) -> DateOrder | None:
    """The order that `25/12/1838` or `12/25/1838` gives away."""
    match = _YEAR_LAST.fullmatch(_day_part(text))
    if not match or not match[1] or (int(match[1]) > 12) == (int(match[2]) > 12):
        return None
    return "day_first" if int(match[1]) > 12 else "month_first"


def depends_on_order(text: str) -> bool:
    match = _YEAR_LAST.fullmatch(_day_part(text))
    if not match or not match[1]:
        return False
    return int(match[1]) != int(match[2]) and max(int(match[1]), int(match[2])) <= 12


def _day_part(text: str) -> str:
    return _CLOCK.sub("", re.sub(r"[\[\]]", "", text)).strip()


def _named_month_parts(text: str) -> tuple[str, str, str | None]:
    tokens = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text))
    words = [t for t in tokens if not t.isdecimal() and t != "of" and _NAMES.weekday(t) is None]
    years = [t for t in tokens if t.isdecimal() and len(t) == 4]
    days = [t for t in tokens if t.isdecimal() and len(t) != 4]
    month = _NAMES.month(words[0]) if len(words) == 1 else None
    if month and len(years) == 1 and len(days) <= 1 and len("".join(days)) <= 2:
        return years[0], str(month), days[0] if days else None
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        raise ValueError("looks like a spreadsheet's day number, not a date")
    raise ValueError("is not a date" if years else "is not a date with a four-digit year")


def _utc_offset(name: str | None, offset_seconds: int | None) -> int | None:
    if name and offset_seconds is None:  # CST and IST each name several zones.
        raise ValueError(name)
    return offset_seconds
