"""What a program can be written against: importable names with their arguments, routes, and flags.

A release's description is frozen beside its database, and every later version is checked against it.
"""

import inspect
import re
from enum import EnumType
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.db.models.manager import ManagerDescriptor

from tests.routes import walk

_PACKAGES = ("companion", "league")
_POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def describe():
    """One line for each thing, as `KIND NAME DETAIL`."""
    return [*_names(), *routes(), *flags()]


def routes():
    return sorted({f"route {route} {pattern.name or '-'}" for route, pattern in walk()})


def flags():
    for name, app in sorted(get_commands().items()):
        if app in _PACKAGES:
            for action in load_command_class(app, name).create_parser("ringside", name)._actions:
                for flag in action.option_strings or [action.dest]:
                    yield f"flag {name} {flag}"
                    yield from (f"flag {name} {flag}={choice}" for choice in action.choices or ())


def _names():
    for module in map(import_module, _modules()):
        yield f"module {module.__name__}"
        for name, value in vars(module).items():
            path = f"{module.__name__}:{name}"
            if name.startswith("_"):
                continue
            if name in getattr(module, "__all__", ()) or _is_constant(module, name):
                yield f"name {path}"
            elif getattr(value, "__module__", None) == module.__name__ and callable(value):
                yield f"call {path} {arguments_of(value)}"
                yield from _members(path, value) if inspect.isclass(value) else ()


def _modules():
    for package in _PACKAGES:
        folder = Path(import_module(package).__file__).parent
        for file in sorted(folder.rglob("*.py")):
            parts = file.relative_to(folder.parent).with_suffix("").parts
            if "migrations" not in parts and parts[-1] != "__main__":
                yield ".".join(parts).removesuffix(".__init__")


def _is_constant(module, name):
    return name.isupper() and re.search(
        rf"^(\w+, )*{name}\b[\w, ]*(:.*)? = ", inspect.getsource(module), re.M
    )


def _members(path, owner):
    for name, member in vars(owner).items():
        if name.startswith("_"):
            continue
        if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield f"call {path}.{name} {arguments_of(getattr(owner, name))}"
        else:
            yield f"name {path}.{name}"
    yield from (f"field {path} {name}" for name in getattr(owner, "declared_fields", ()))


def arguments_of(function):
    """As `(first, second=, *, keyword)`, where `=` marks one with a default."""
    try:
        parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    except ValueError:
        return "()"
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...) for p in parameters
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def find(path):
    module, _, names = path.partition(":")
    found = import_module(module)
    for name in filter(None, names.split(".")):
        # An abstract model has its managers, but will not hand them out.
        own = vars(found).get(name)
        found = own if isinstance(own, ManagerDescriptor) else getattr(found, name)
    return found


def calls_allowed_by(arguments):
    """The fullest and the barest call, by position and by name. Each value is its argument's name."""
    words = [word for word in arguments.strip("()").split(", ") if word]
    star = next((at for at, word in enumerate(words) if word.startswith("*")), len(words))
    slash = words.index("/") if "/" in words else -1
    for wanted in (lambda word: True, lambda word: not word.endswith("=")):
        named = [(at, w.rstrip("=")) for at, w in enumerate(words) if w[0] not in "*/" and wanted(w)]
        for by_position in (star, slash):
            yield (
                [name for at, name in named if at < by_position],
                {name: name for at, name in named if at >= by_position},
            )


def accepts(function, arguments):
    """Whether each call that was allowed then still gives every value to the argument of the same name."""
    # An enum's arguments are Python's, and differ between its versions.
    if isinstance(function, EnumType) or arguments_of(function) == arguments:
        return True
    signature = inspect.signature(function, follow_wrapped=False)
    for by_position, by_name in calls_allowed_by(arguments):
        try:
            bound = signature.bind(*by_position, **by_name).arguments
        except TypeError:
            return False
        if any(bound[name] != name for name in bound if signature.parameters[name].kind.name in _POSITIONAL):
            return False
    return True
