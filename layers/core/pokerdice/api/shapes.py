"""The shapes that every resource uses: answers, empty bodies and pages."""

from collections.abc import Sequence
from typing import Annotated, Generic, TypeVar

from aws_lambda_powertools.event_handler.openapi.params import Query
from pydantic import BaseModel, ConfigDict

from pokerdice.refusal import Invalid
from pokerdice.values import Value

T = TypeVar("T")

PAGE_SIZE = 50
Limit = Annotated[int, Query(ge=1, le=200, description="The most items to return")]
Cursor = Annotated[str | None, Query(max_length=500, description="`next` of the page before")]
After = Annotated[int, Query(ge=0, description="Return the events after this `seq`")]


class Answer(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class NoFields(Value):
    """Send an empty object, or no body."""


class Page(Answer, Generic[T]):
    items: list[T]
    next: str | None


def page_of(
    rows: Sequence[T], cursor: str | None, limit: int, start: int = 0
) -> tuple[list[T], str | None]:
    """One page of rows that are all in memory. The cursor is how many came before."""
    if cursor:
        if not (cursor.isascii() and cursor.isdigit()):
            raise Invalid("cursor", "give the `next` of the page before")
        start = int(cursor)
    stop = start + limit
    return list(rows[start:stop]), str(stop) if stop < len(rows) else None
