"""Options that several commands share."""

from typing import Annotated

import typer

Toolsets = Annotated[
    str | None, typer.Option(help="The toolsets to list, separated by commas, or `all`.")
]
Repo = Annotated[str | None, typer.Option(help="Work in this repository's project, by its URL.")]
Project = Annotated[str | None, typer.Option(help="Work in this project, by its id or name.")]
Context = Annotated[str | None, typer.Option(help="Work in this task or context.")]
