"""The YAML files that come with Ringside."""

from typing import Any

from django.conf import settings


def read_fixture(name: str) -> dict[str, Any]:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return dict(yaml.load((settings.RINGSIDE_FIXTURES / name).read_bytes(), loader))
