"""The `fgner` command."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from fgner.errors import FgnerError

# Command -> its function or Typer app, in the module of the same name.
_COMMANDS = {"tag": "tag", "score": "score", "kb": "app"}


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"fgner {version('fgner')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find the entities in English text, give them fine types, and link them to Wikidata."""


def _build_app(arguments: list[str]) -> typer.Typer:
    """Mount only the command that is asked for, so that none pays for another's imports."""
    app = typer.Typer(
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [name for name in _COMMANDS if [name] == arguments[:1]] or _COMMANDS:
        module = import_module(f"{__name__}.{name}")
        command = getattr(module, _COMMANDS[name])
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, cls=getattr(module, "Command", None))(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        _build_app(arguments)(arguments, prog_name="fgner")
    except (FgnerError, OSError) as error:
        print("fgner:", *str(error).splitlines(), file=sys.stderr)
        sys.exit(1)
