"""The `ringside` command. Each subcommand is a Django management command."""

import io
import os
import sqlite3
import sys
from importlib.metadata import version
from pathlib import Path

import django
from dj_database_url import ParseError, UnknownSchemeError
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, get_commands, load_command_class
from django.db import DatabaseError, connection

from companion.data_folder import check_writable, data_folder_path
from companion.database import bring_up_to_date
from league.refusal import Refusal
from league.storage_faults import REMEDIES, storage_fault

_INTERRUPTED = 130
_NO_DRIVER = "DATABASE_URL needs the PostgreSQL driver. Install Ringside with its postgres extra."


def main() -> None:
    """Runs a subcommand, and turns whatever a user can put right into one plain message."""
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(version("ringside-companion"))
        return
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise fail on names outside its code page when output is redirected.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
    try:
        django.setup()
        _run(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except Refusal as refusal:
        sys.exit(str(refusal))
    except (OSError, DatabaseError, sqlite3.Error) as error:
        sys.exit(_explained(error))
    except (ParseError, UnknownSchemeError):
        sys.exit("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/DATABASE.")
    except ImproperlyConfigured as error:
        sys.exit(_NO_DRIVER if "psycopg" in str(error) else str(error))


def _explained(error: Exception) -> str:
    folder = data_folder_path()
    path = Path(getattr(error, "filename", None) or folder)
    if (cause := storage_fault(error)) and path.is_relative_to(folder):
        return f"Ringside cannot use {folder}: {cause}. {REMEDIES[cause]}."
    if isinstance(error, OSError):
        return f"Ringside cannot use {error.filename or 'its data folder'}: {error.strerror}."
    return f"Ringside cannot use its database: {str(error).strip()}"


def _run(arguments: list[str]) -> None:
    commands = {name: app for name, app in get_commands().items() if app in ("companion", "league")}
    if arguments[:1] in (["-h"], ["--help"], ["help"]):
        print("usage: ringside [COMMAND] [--help]\n")
        for name, app in sorted(commands.items()):
            print(f"  {name:9}{load_command_class(app, name).help}")
        return
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    name = arguments[0]
    if name not in commands:
        sys.exit(f"Ringside has no command {name!r}. It has: {', '.join(sorted(commands))}.")
    command = load_command_class(commands[name], name)
    # Asking for help, or mistyping an option, ends here, before the records are upgraded.
    _check_arguments(command, arguments)
    if name == "serve" and connection.vendor == "sqlite":
        # SQLite would open it for reading, and nobody would know until a save failed.
        check_writable(data_folder_path())
    bring_up_to_date()
    command.run_from_argv(["ringside", *arguments])


def _check_arguments(command: BaseCommand, arguments: list[str]) -> None:
    parser = command.create_parser("ringside", arguments[0])
    parser.called_from_command_line = True
    parser.parse_args(arguments[1:])
