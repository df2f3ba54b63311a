"""`transcreate memory` and `transcreate glossary`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ..agent import InputError, books
from . import options
from .terminal import counted, plain, say

_PURPOSES = {
    "memory": "A restaurant's approved dish names, which win over every engine.",
    "glossary": "A restaurant's wording for terms, which binds every engine.",
}
Owner = Annotated[str, typer.Option(metavar="NAME", help="The restaurant.")]
Language = Annotated[str, typer.Option(metavar="LANG", help="The language of the translations.")]


def commands_for(book: books.Book) -> typer.Typer:
    app = typer.Typer(help=_PURPOSES[book], no_args_is_help=True)

    @app.command("import")
    def import_(
        context: typer.Context,
        files: Annotated[
            list[Path],
            typer.Argument(metavar="FILE", help="Tables, TMX, a corrected menu, or a bilingual one."),
        ],
        restaurant: Owner,
        to: Language = "en",
    ) -> None:
        """Take in approved translations."""
        imported = books.import_book(book, files, options.settings_from(context))
        for reason in imported.skipped:
            say(reason, "yellow")
        for entry in (entry for entry in imported.entries if entry.section):
            say(f"{entry.chinese} is approved for the section {entry.section} only.")
        say(f"Imported {counted(len(imported.entries), 'entry', 'entries')} into the {book} of {restaurant}.")

    @app.command()
    def export(
        context: typer.Context,
        restaurant: Owner,
        file: Annotated[Path | None, typer.Argument(help="A .csv, .tsv, .xlsx or .tmx file.")] = None,
        output: Annotated[
            Path | None, typer.Option("--output", "-o", metavar="FILE", help="The same.")
        ] = None,
        force: options.Force = False,
    ) -> None:
        """Write every entry to a file, or as CSV to standard output."""
        settings = options.settings_from(context)
        if path := output or file:
            books.export_book(book, path, settings, force=force)
            say(f"Wrote {path}.")
        else:
            sys.stdout.buffer.write(books.book_bytes(book, ".csv", settings))

    @app.command("list")
    def list_(context: typer.Context, restaurant: Owner, as_json: options.Json = False) -> None:
        """Print every entry."""
        entries = books.list_book(book, options.settings_from(context))
        if as_json:
            print(json.dumps([asdict(entry) for entry in entries], ensure_ascii=False, indent=2))
            return
        for entry in entries:
            print(
                plain("\t".join((entry.chinese, entry.translation, entry.language, entry.section)).rstrip())
            )
        say(f"The {book} of {restaurant} has {counted(len(entries), 'entry', 'entries')}.")

    @app.command()
    def forget(
        context: typer.Context,
        restaurant: Owner,
        names: Annotated[
            list[str] | None, typer.Argument(metavar="CHINESE", help="The entries' names.")
        ] = None,
        everything: Annotated[
            bool, typer.Option("--all", help="Forget every entry in the language.")
        ] = False,
        section: Annotated[
            str | None, typer.Option(metavar="NAME", help="Only this section's entry.")
        ] = None,
        to: Language = "en",
    ) -> None:
        """Remove entries, and print what they were."""
        if bool(names) == everything:
            raise InputError("Name the entries to forget, or pass --all, but not both.")
        for entry in books.forget(book, names or None, options.settings_from(context), section=section):
            say(f"Forgot {entry.chinese}: {entry.translation}")

    return app
