"""What a bot knows. These are copies, which stay as they are when the world changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple, get_args


class _Code(IntEnum):
    """Names for some numbers. A server may send any other."""

    @classmethod
    def _missing_(cls, value: object) -> _Code | None:
        if not isinstance(value, int):
            return None
        code = int.__new__(cls, value)
        code._name_, code._value_ = f"UNKNOWN_{value}", value
        return code


class Direction(IntEnum):
    """A way to step or to face. North is towards a smaller y."""

    NORTH = 0
    NORTH_EAST = 1
    EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    WEST = 6
    NORTH_WEST = 7


class Facet(_Code):
    """A map."""

    FELUCCA = 0
    TRAMMEL = 1
    ILSHENAR = 2
    MALAS = 3
    TOKUNO = 4
    TER_MUR = 5


class Notoriety(_Code):
    """A mobile's standing with the player."""

    INNOCENT = 1
    ALLY = 2
    ATTACKABLE = 3
    CRIMINAL = 4
    ENEMY = 5
    MURDERER = 6
    INVULNERABLE = 7


class Layer(_Code):
    """Where on a mobile an item is worn."""

    ONE_HANDED = 0x01
    TWO_HANDED = 0x02
    SHOES = 0x03
    PANTS = 0x04
    SHIRT = 0x05
    HELM = 0x06
    GLOVES = 0x07
    RING = 0x08
    TALISMAN = 0x09
    NECK = 0x0A
    HAIR = 0x0B
    WAIST = 0x0C
    INNER_TORSO = 0x0D
    BRACELET = 0x0E
    FACE = 0x0F
    BEARD = 0x10
    MIDDLE_TORSO = 0x11
    EARRINGS = 0x12
    ARMS = 0x13
    CLOAK = 0x14
    BACKPACK = 0x15
    OUTER_TORSO = 0x16
    OUTER_LEGS = 0x17
    INNER_LEGS = 0x18
    MOUNT = 0x19
    SHOP_STOCK = 0x1A
    SHOP_RESALE = 0x1B
    SHOP_SELL = 0x1C
    BANK = 0x1D
    SECURE_TRADE = 0x1E


class Point(NamedTuple):
    """A tile and a height."""

    x: int
    y: int
    z: int

    def distance(self, other: Point) -> int:
        """How many steps apart they are on open ground."""
        return max(abs(self.x - other.x), abs(self.y - other.y))


class Health(NamedTuple):
    """Hit points. Servers usually scale those of others, to 25 or 100."""

    current: int
    max: int


class Money(NamedTuple):
    """Money on an account, which clients from 7.0.45.65 can trade."""

    gold: int
    platinum: int


@dataclass(frozen=True, slots=True)
class Mobile:
    """A person or a creature."""

    serial: int
    name: str
    """With any title. It is empty until the server has said."""
    tooltip: tuple[str, ...]
    position: Point
    facing: Direction
    body: int
    hue: int
    flags: int
    notoriety: Notoriety
    health: Health | None
    is_poisoned: bool
    is_ghost: bool
    is_in_war_mode: bool


@dataclass(frozen=True, slots=True)
class Item:
    """An item, or a pile of them."""

    serial: int
    name: str
    """It is empty until the server has said. That of a pile may begin with its amount."""
    tooltip: tuple[str, ...]
    graphic: int
    hue: int
    amount: int
    """For a corpse, it is the body."""
    position: Point | None
    """Its tile, if it lies on the ground."""
    parent: int | None
    """Otherwise, the serial of its container or its wearer."""
    layer: Layer | None
    """Where it is worn."""
    pixel: tuple[int, int] | None
    """Where it lies in its container's picture."""
    is_multi: bool
    """Whether it is a house or a boat."""
    is_open: bool
    """Whether it is a container whose contents are known."""


@dataclass(frozen=True, slots=True)
class Stats:
    """The player's status window. What the server does not send is 0."""

    female: bool
    strength: int
    dexterity: int
    intelligence: int
    stamina: int
    stamina_max: int
    mana: int
    mana_max: int
    gold: int
    armor: int
    weight: int
    weight_max: int
    race: int
    stat_cap: int
    followers: int
    followers_max: int
    combat: Mapping[str, int]
    """Resistances, luck, damage and tithing points."""
    bonuses: Mapping[str, int]
    """Limits and bonuses from equipment."""
    enhanced: Sequence[int] | None = None
    """More bonuses, which the Enhanced Client shows."""


@dataclass(frozen=True, slots=True)
class Skill:
    """One of the player's skills, in tenths of a point."""

    id: int
    value: int
    base: int
    """Its value without bonuses."""
    cap: int
    lock: int
    """0 if it may rise, 1 if it may fall, 2 if it is locked."""


@dataclass(frozen=True, slots=True)
class Message:
    """Speech, or a notice from the server."""

    speaker: int | None
    """`None` for the server."""
    name: str
    text: str
    """Without the game's files, a translated message reads "#500000", then its arguments."""
    cliloc: int | None
    """The number of a translated message."""
    channel: str
    """Such as "say", "whisper", "yell", "emote", "system", "party" or "party_private"."""
    hue: int

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.speaker and self.name else self.text


@dataclass(frozen=True, slots=True)
class Control:
    """A part of a gump. What its kind lacks is `None`."""

    kind: Literal["text", "button", "page_button", "switch", "field"]
    page: int
    """0 if it is on every page."""
    x: int
    y: int
    id: int | None
    """For a page button, the page that it turns to."""
    text: str | None
    is_on: bool | None
    group: int | None
    """Radio buttons have one."""


@dataclass(frozen=True, slots=True)
class Cursor:
    """The server's request to point at something."""

    allows_ground: bool
    is_harmful: bool
    is_helpful: bool


@dataclass(frozen=True, slots=True)
class Ware:
    """A line of a vendor's list."""

    serial: int
    name: str
    graphic: int
    hue: int
    amount: int
    price: int
    """The gold for one."""


@dataclass(frozen=True, slots=True)
class Shop:
    """What a vendor sells, or would buy."""

    vendor: int
    wares: tuple[Ware, ...]


@dataclass(frozen=True, slots=True)
class TradeSide:
    """One half of a trade."""

    container: int
    """Its `Bot.contents` are the goods."""
    money: Money
    has_accepted: bool


@dataclass(frozen=True, slots=True)
class Trade:
    """An open trade window."""

    partner: int
    partner_name: str
    mine: TradeSide
    theirs: TradeSide
    balance: Money
    """What the player could offer."""


@dataclass(frozen=True, slots=True)
class Party:
    """The player's party, or an invitation to one."""

    members: tuple[int, ...]
    """With the player, the leader first."""
    invited_by: int | None


EventKind = Literal[
    "heard",
    "appeared",
    "container_opened",
    "lift_refused",
    "gump_opened",
    "cursor_shown",
    "buy_list_opened",
    "sell_list_opened",
    "trade_opened",
    "trade_changed",
    "trade_closed",
    "party_invited",
    "party_changed",
    "damaged",
    "died",
    "capped",
]
EVENT_KINDS: tuple[EventKind, ...] = get_args(EventKind)


@dataclass(frozen=True, slots=True)
class Event:
    """A change that a bot may wait for. Steps and numbers change with no event."""

    kind: EventKind
    serial: int | None = None
    """Who or what it is about: a speaker, a container, a vendor, a partner."""
    message: Message | None = None
    """What was heard."""
    value: int | str | None = None
    """A gump's id, the damage, the code of a refused lift, or what was capped."""
