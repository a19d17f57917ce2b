"""`fgner kb`: build and extend the knowledge base that mentions are linked to."""

from pathlib import Path
from typing import Annotated

import typer

from fgner.parallel import cores

app = typer.Typer(
    help="Build or extend the knowledge base that `fgner tag --kb` links to.",
    no_args_is_help=True,
    add_completion=False,
)

Source = Annotated[
    Path,
    typer.Argument(
        metavar="SOURCE", help="A Wikidata JSON dump or JSON Lines items: plain, gz, bz2 or xz."
    ),
]


@app.command()
def build(
    source: Source,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The SQLite file to write.")
    ],
    min_sitelinks: Annotated[
        int,
        typer.Option(min=0, metavar="N", help="Link only to items with N or more sitelinks."),
    ] = 0,
    threads: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Cores that parse.", show_default="all"),
    ] = None,
) -> None:
    """Build a knowledge base from a file."""
    from rich.console import Console
    from rich.progress import Progress

    from fgner.kb.build import build_cache

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(
            "Reading", total=source.stat().st_size if source.is_file() else None
        )
        summary = build_cache(
            source,
            output,
            threads or cores(),
            min_sitelinks,
            lambda read, items: progress.update(
                task, completed=read, description=f"{items:,} items"
            ),
        )
    typer.echo(f"{output}: {summary}", err=True)


@app.command()
def add(
    source: Source,
    kb: Annotated[Path, typer.Option("--kb", metavar="FILE", help="The knowledge base to extend.")],
) -> None:
    """Add your own entities, under any ids. An item replaces one that has its id."""
    from fgner.kb.build import add_items

    typer.echo(f"{kb}: added {add_items(source, kb)}", err=True)
