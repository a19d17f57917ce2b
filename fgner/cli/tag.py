"""`fgner tag`: its options."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from fgner.document import Document
from fgner.errors import FgnerError
from fgner.files import decode
from fgner.formats.inputs import Reader
from fgner.formats.outputs import OutputFormat
from fgner.formats.sources import STANDARD_INPUT, InputFormat, Sources
from fgner.kb import WIKIDATA_ENDPOINT


class Command(TyperCommand):
    """Lets `--sparql` stand without a value, which Typer has no way to declare."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, self.completed(args))

    @staticmethod
    def completed(args: list[str]) -> list[str]:
        completed = []
        for before, argument, after in zip(["", *args], args, [*args[1:], ""], strict=False):
            is_bare = argument == "--sparql" and before != "--text" and "://" not in after
            completed.append(f"--sparql={WIKIDATA_ENDPOINT}" if is_bare else argument)
        return completed


def tag(
    files: Annotated[
        list[Path] | None,
        Argument(
            metavar="FILE",
            help="Text, .jsonl or .csv files, or folders of them. With none, or -, standard input.",
        ),
    ] = None,
    text: Annotated[str | None, Option(metavar="TEXT", help="Tag this text.")] = None,
    model: Annotated[
        str, Option(metavar="fast|accurate|DIR", help="A shipped model, or a model folder.")
    ] = "fast",
    kb: Annotated[
        Path | None, Option(metavar="FILE", help="Link to this file from `fgner kb build`.")
    ] = None,
    sparql: Annotated[
        str | None,
        Option(metavar="[URL]", help="Link by sending names to Wikidata, or to this endpoint."),
    ] = None,
    taxonomy: Annotated[
        Path | None, Option(metavar="FILE", help="Use this YAML file's types, not FIGER's.")
    ] = None,
    given_mentions: Annotated[
        bool, Option("--given-mentions", help="Type and link each record's own `entities`.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Add the reasons for each type and link.")
    ] = False,
    threads: Annotated[
        int | None, Option(metavar="N", help="Cores to use.  [default: all, up to 8]")
    ] = None,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="Write here. A stopped run resumes."),
    ] = None,
    output_format: Annotated[
        OutputFormat | None,
        Option("--format", help="[default: by the suffix of -o; table on a terminal; else jsonl]"),
    ] = None,
    input_format: Annotated[
        InputFormat | None,
        Option(help="`text` is one document, `lines` one a line.  [default: by suffix; else text]"),
    ] = None,
    text_field: Annotated[
        str | None, Option(metavar="NAME", help="The CSV column or JSON key that holds the text.")
    ] = None,
    skip_bad: Annotated[
        bool, Option("--skip-bad", help="Name, skip and count bad records, instead of stopping.")
    ] = False,
    quiet: Annotated[bool, Option("-q", "--quiet", help="Show no progress and no hints.")] = False,
) -> None:
    """Find, type and link the entities in text."""
    from fgner.cli.tag_job import Job
    from fgner.cli.tag_output import checkpoint_of, open_output
    from fgner.cli.tag_run import Run
    from fgner.pipeline import MAX_CHARACTERS

    if not output_format:
        shown = OutputFormat.TABLE if sys.stdout.isatty() else OutputFormat.JSONL
        output_format = OutputFormat.for_file(output) if output else shown
    if explain and output_format == OutputFormat.CONLL:
        raise FgnerError("CoNLL has no place for --explain; use --format jsonl, table or html")
    job = Job(model, kb, sparql, taxonomy, given_mentions, explain, output_format)
    reader = Reader(MAX_CHARACTERS, input_format, text_field, given_mentions)
    run = Run(job, reader, threads, skip_bad, quiet)
    if text is not None:
        if files or given_mentions:
            raise FgnerError("--text goes with neither files nor --given-mentions; drop one")
        with open_output(output, job) as sink:
            run.tag_text(Document(_as_typed(text)), sink)
        return
    if not files and sys.stdin.isatty():
        raise FgnerError('nothing to tag; give files, or --text "...", or pipe text in')
    sources = Sources(files or [STANDARD_INPUT], [output, checkpoint_of(output)] if output else [])
    with open_output(output, job) as sink:
        run.tag_sources(sources, sink)


def _as_typed(argument: str) -> str:
    """Python escapes the bytes of an argument that the locale cannot read; they may be UTF-8."""
    is_escaped = any("\udc80" <= character <= "\udcff" for character in argument)
    return decode(argument.encode("utf-8", "surrogateescape"), "--text") if is_escaped else argument
