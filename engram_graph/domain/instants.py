"""Instants, which the graph holds as microseconds since the epoch."""

from datetime import UTC, datetime, timedelta

FOREVER = 2**62
"""The end of a version that is still valid."""

PRESENT = 2**61
"""The instant at which exactly the current versions are valid, whatever any clock says.

It lies well short of FOREVER because the vector index rounds numbers this large.
"""

SECOND = 1_000_000

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def to_microseconds(moment: datetime) -> int:
    """Convert without the rounding of a float timestamp."""
    return (moment - _EPOCH) // timedelta(microseconds=1)


def to_datetime(microseconds: int) -> datetime:
    """Return the instant in UTC."""
    return _EPOCH + timedelta(microseconds=microseconds)
