import re
import sys


def public_url(setting: str) -> str:
    """RINGSIDE_URL as an origin, such as `https://ringside.example.org`."""
    origin = setting.strip().rstrip("/").lower()
    if origin and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[a-f0-9:]+\])(:\d+)?", origin):
        sys.exit(f"RINGSIDE_URL must be like https://ringside.example.org, with no path. It is {setting!r}.")
    return origin
