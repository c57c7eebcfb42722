"""What the package raises. A wrong argument is a plain `TypeError` or `ValueError`."""

from runewire.world import Message


class Error(Exception):
    """The base of them all."""


class PacketError(Error, ValueError):
    """A packet is at fault. The message quotes no value, since any may be a password."""

    field: str | None = None
    """The field at fault."""
    offset: int | None = None
    """How far into the packet the fault is."""
    line: int | None = None
    """The line of a log or of hex, counted from 1."""


class DecodeError(PacketError):
    """Bytes are no packet, or a file is damaged or in no known format."""


class EncodeError(PacketError):
    """A name and fields make no packet."""


class SessionError(Error, ConnectionError):
    """The bot did not get in, or is no longer connected."""

    kind: str
    """Why, such as "unreachable", "stalled", "closed" or "garbled"."""
    stage: str
    """What it was waiting for, such as "shard_list", or else "playing"."""


class LoginRefused(SessionError):
    """The server refused the account or the character."""


class ActionFailed(Error):
    """An action did not happen. The bot can go on."""

    kind: str
    """Why: "invalid", "unknown", "no_way", "not_lifted", "refused", "no_cursor" or "no_answer"."""
    said: Message | None = None
    """The server's words, if it refused with any."""


class TimedOut(Error, TimeoutError):
    """What was awaited did not happen in time. The bot can go on."""


class GameFilesError(Error, OSError):
    """The game's folder cannot be read."""
