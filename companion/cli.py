"""The `ringside` command. Each subcommand is a Django management command of this project."""

import io
import os
import sys
from importlib.metadata import version

import django
from django.core.management import get_commands, load_command_class
from django.db import DatabaseError

from companion.database import bring_up_to_date


def main() -> None:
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
    except OSError as error:
        sys.exit(f"Ringside cannot use {error.filename or 'its data folder'}: {error.strerror}.")
    except DatabaseError as error:
        sys.exit(f"Ringside cannot use its database: {error}.")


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
    bring_up_to_date()
    load_command_class(commands[name], name).run_from_argv(["ringside", *arguments])
