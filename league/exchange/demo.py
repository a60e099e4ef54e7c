DEMO_AUTHOR = "Demo"


def ensure_demo() -> None:
    raise NotImplementedError
