"""The kinds of reason for which a file gives no counts, so that no caller need look at the wording."""


class Unreadable(Exception):
    """One file cannot be used. The message is the cause and the remedy; the caller adds the file's name."""


class NoText(Unreadable):
    """The file was read, and holds nothing in the language that is being counted."""


class TooLarge(Unreadable):
    """Refuses the outermost file, not only the member that was being read."""


class Hidden(Unreadable):
    def __str__(self) -> str:
        return "hidden; give it by its own name to count it"


class AlreadyRead(Unreadable):
    def __str__(self) -> str:
        return "already read, under this name or another"
