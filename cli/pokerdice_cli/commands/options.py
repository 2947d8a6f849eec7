"""The options that several commands share."""

from typing import Annotated

import typer

_API = typer.Option("--api", metavar="URL", envvar="POKERDICE_API", help="The service's address.")

Api = Annotated[str, _API]
OptionalApi = Annotated[str | None, _API]
Name = Annotated[
    str | None, typer.Option("--as", metavar="NAME", help="Your name, at the first sign-in.")
]
Straights = Annotated[bool, typer.Option(help="Whether 9 to K and 10 to A are straights.")]
Kickers = Annotated[bool, typer.Option(help="Whether the other dice break a tie.")]
