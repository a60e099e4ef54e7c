"""The ways in which an action says no."""


class Refusal(Exception):
    """Something cannot be recorded. The message is for players, and names the cause."""

    def __init__(self, message: str, *, field: str | None = None, flag: str = "") -> None:
        """`flag` is the command's option for what the message advises. Only a terminal shows it."""
        super().__init__(message)
        self.field, self.flag = field, flag


class Overtaken(Refusal):
    """A form was filled in before somebody else changed what it is about."""


class AlreadyRecorded(Refusal):
    """A form arrived a second time. The first one counted, so it is shown as a success."""
