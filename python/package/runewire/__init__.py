"""Ultima Online bots, packets and captures.

with runewire.Bot("127.0.0.1:2593", account="ada", password="secret") as bot:
    bot.say("hello")

for packet in runewire.read("session.pcapng"):
    print(packet["name"], packet["fields"])
"""

from runewire._native import VERSION, Bot, GameFiles, Gump, Records, decode, encode, read
from runewire.errors import (
    ActionFailed,
    DecodeError,
    EncodeError,
    Error,
    GameFilesError,
    LoginRefused,
    PacketError,
    SessionError,
    TimedOut,
)
from runewire.world import (
    Control,
    Cursor,
    Direction,
    Event,
    EventKind,
    Facet,
    Health,
    Item,
    Layer,
    Message,
    Mobile,
    Money,
    Notoriety,
    Party,
    Point,
    Shop,
    Skill,
    Stats,
    Trade,
    TradeSide,
    Ware,
)

__version__ = VERSION
__all__ = [
    "ActionFailed",
    "Bot",
    "Control",
    "Cursor",
    "DecodeError",
    "Direction",
    "EncodeError",
    "Error",
    "Event",
    "EventKind",
    "Facet",
    "GameFiles",
    "GameFilesError",
    "Gump",
    "Health",
    "Item",
    "Layer",
    "LoginRefused",
    "Message",
    "Mobile",
    "Money",
    "Notoriety",
    "PacketError",
    "Party",
    "Point",
    "Records",
    "SessionError",
    "Shop",
    "Skill",
    "Stats",
    "TimedOut",
    "Trade",
    "TradeSide",
    "Ware",
    "decode",
    "encode",
    "read",
]
