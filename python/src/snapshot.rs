//! Copies of what a bot knows, as the classes of `runewire.world`.

use std::fmt::Debug;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use runewire_client::world::{
    Channel, Control, ControlKind, Event, Health, Item, Message, Mobile, Money, Party, Place, Shop,
    Trade, TradeSide, Ware,
};
use runewire_core::packet::mobile::{MobileFlags, Notoriety};
use runewire_core::packet::skill::SkillValue;
use runewire_core::packet::speech::SpeechKind;
use runewire_core::packet::status::Stats;
use runewire_core::packet::target::{CursorPurpose, TargetKind, TargetRequest};
use runewire_core::wire::{Body, Cliloc, Direction, Facet, Graphic, Hue, Layer, Point, Serial};

use crate::json;

type Value<'py> = PyResult<Bound<'py, PyAny>>;

pub(crate) trait Snapshot {
    fn snapshot<'py>(&self, py: Python<'py>) -> Value<'py>;
}

/// `$body` gives the Python value.
macro_rules! snapshots {
    (|$it:ident, $py:ident| $($($type:ty),+ => $body:expr;)*) => {$($(
        impl Snapshot for $type {
            fn snapshot<'py>(&self, $py: Python<'py>) -> Value<'py> {
                let $it = self;
                $body
            }
        }
    )+)*};
}

/// Calls a class with keyword arguments.
macro_rules! make {
    ($py:ident, $class:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let fields = PyDict::new($py);
        $(fields.set_item(stringify!($field), Snapshot::snapshot(&$value, $py)?)?;)*
        class($py, stringify!($class))?.call((), Some(&fields))
    }};
}

snapshots! { |it, py|
    bool, u8, u16, u32, u64, usize, i8, i32, str, String => it.into_bound_py_any(py);
    Body, Cliloc, Graphic, Hue, MobileFlags, Serial => it.0.into_bound_py_any(py);
    Direction => class(py, "Direction")?.call1((it.0,));
    Facet => class(py, "Facet")?.call1((it.0,));
    Layer => class(py, "Layer")?.call1((it.0,));
    Notoriety => class(py, "Notoriety")?.call1((it.0,));
    Stats => class(py, "Stats")?.call((), Some(json::to_python(py, it)?.cast()?));
    Point => make!(py, Point { x: it.x, y: it.y, z: it.z });
    Health => make!(py, Health { current: it.current, max: it.max });
    Money => make!(py, Money { gold: it.gold, platinum: it.platinum });
    Party => make!(py, Party { members: it.members[..], invited_by: it.invited_by });
    Shop => make!(py, Shop { vendor: it.vendor, wares: it.wares[..] });
    Mobile => make!(py, Mobile {
        serial: it.serial(),
        name: it.name(),
        tooltip: Vec::from_iter(it.tooltip())[..],
        position: it.position(),
        facing: it.facing(),
        body: it.body(),
        hue: it.hue(),
        flags: it.flags(),
        notoriety: it.notoriety(),
        health: it.health(),
        is_poisoned: it.is_poisoned(),
        is_ghost: it.is_ghost(),
        is_in_war_mode: it.flags().contains(MobileFlags::WAR_MODE),
    });
    Item => make!(py, Item {
        serial: it.serial(),
        name: it.name(),
        tooltip: Vec::from_iter(it.tooltip())[..],
        graphic: it.graphic(),
        hue: it.hue(),
        amount: it.amount(),
        position: it.position(),
        parent: it.position().is_none().then(|| it.place().parent()),
        layer: if let Place::Worn { layer, .. } = it.place() { Some(layer) } else { None },
        pixel: if let Place::Inside { x, y, .. } = it.place() { Some((x, y)) } else { None },
        is_multi: it.is_multi(),
        is_open: it.is_open(),
    });
    (u16, u16) => it.into_bound_py_any(py);
    SkillValue => make!(py, Skill {
        id: it.skill.0,
        value: it.value,
        base: it.base,
        cap: it.cap,
        lock: it.lock.0,
    });
    Message => make!(py, Message {
        speaker: it.speaker,
        name: it.name,
        text: it.text,
        cliloc: it.cliloc,
        channel: channel(it.channel),
        hue: it.hue,
    });
    TargetRequest => make!(py, Cursor {
        allows_ground: it.kind == TargetKind::GROUND,
        is_harmful: it.purpose == CursorPurpose::HARMFUL,
        is_helpful: it.purpose == CursorPurpose::HELPFUL,
    });
    Ware => make!(py, Ware {
        serial: it.serial,
        name: it.name,
        graphic: it.graphic,
        hue: it.hue,
        amount: it.amount,
        price: it.price,
    });
    Trade => make!(py, Trade {
        partner: it.partner,
        partner_name: it.partner_name,
        mine: it.mine,
        theirs: it.theirs,
        balance: it.balance,
    });
    TradeSide => make!(py, TradeSide {
        container: it.container,
        money: it.money,
        has_accepted: it.has_accepted,
    });
    Control => control(py, it);
    Event => event(py, it);
}

fn class<'py>(py: Python<'py>, name: &str) -> Value<'py> {
    py.import("runewire.world")?.getattr(name)
}

fn channel(channel: Channel) -> String {
    match channel {
        Channel::Speech(SpeechKind::SAY) => "say".into(),
        Channel::Speech(SpeechKind::SYSTEM) => "system".into(),
        Channel::Speech(SpeechKind::EMOTE) => "emote".into(),
        Channel::Speech(SpeechKind::WHISPER) => "whisper".into(),
        Channel::Speech(SpeechKind::YELL) => "yell".into(),
        Channel::Speech(SpeechKind::SPELL) => "spell".into(),
        Channel::Speech(SpeechKind::GUILD) => "guild".into(),
        Channel::Speech(SpeechKind::ALLIANCE) => "alliance".into(),
        other => variant(&other),
    }
}

fn control<'py>(py: Python<'py>, it: &Control) -> Value<'py> {
    let (id, text, is_on, group) = match &it.kind {
        ControlKind::Text(text) => (None, Some(text), None, None),
        ControlKind::Button(id) | ControlKind::PageButton(id) => (Some(*id), None, None, None),
        ControlKind::Switch { id, is_on, group } => (Some(*id), None, Some(is_on), *group),
        ControlKind::Field { id, text } => (Some(u32::from(*id)), Some(text), None, None),
        _ => (None, None, None, None),
    };
    make!(
        py,
        Control {
            kind: variant(&it.kind),
            page: it.page,
            x: it.x,
            y: it.y,
            id: id,
            text: text,
            is_on: is_on,
            group: group,
        }
    )
}

fn event<'py>(py: Python<'py>, it: &Event) -> Value<'py> {
    let kind = variant(it);
    match it {
        Event::Heard(said) => {
            make!(py, Event { kind: kind, serial: said.speaker, message: **said })
        }
        Event::Appeared(serial)
        | Event::ContainerOpened(serial)
        | Event::BuyListOpened(serial)
        | Event::SellListOpened(serial)
        | Event::TradeOpened(serial)
        | Event::TradeChanged(serial)
        | Event::TradeClosed(serial)
        | Event::PartyInvited(serial) => make!(py, Event { kind: kind, serial: serial }),
        Event::Damaged(serial, amount) => {
            make!(py, Event { kind: kind, serial: serial, value: amount })
        }
        Event::GumpOpened(id) => make!(py, Event { kind: kind, value: id.0 }),
        Event::LiftRefused(reason) => make!(py, Event { kind: kind, value: reason.0 }),
        Event::Capped(cap) => make!(py, Event { kind: kind, value: variant(cap) }),
        _ => make!(py, Event { kind: kind }),
    }
}

impl<T: Snapshot + ?Sized> Snapshot for &T {
    fn snapshot<'py>(&self, py: Python<'py>) -> Value<'py> {
        T::snapshot(self, py)
    }
}

impl<T: Snapshot> Snapshot for Option<T> {
    fn snapshot<'py>(&self, py: Python<'py>) -> Value<'py> {
        self.as_ref().map(|it| it.snapshot(py)).transpose()?.into_bound_py_any(py)
    }
}

/// A list.
impl<T: Snapshot> Snapshot for Vec<T> {
    fn snapshot<'py>(&self, py: Python<'py>) -> Value<'py> {
        Ok(self[..].snapshot(py)?.cast::<PyTuple>()?.to_list().into_any())
    }
}

/// A tuple, which keeps its owner hashable.
impl<T: Snapshot> Snapshot for [T] {
    fn snapshot<'py>(&self, py: Python<'py>) -> Value<'py> {
        let values = self.iter().map(|it| it.snapshot(py)).collect::<PyResult<Vec<_>>>()?;
        PyTuple::new(py, values).map(Bound::into_any)
    }
}

/// The name of an enum's variant in snake case, so that one added later has a name here too.
pub(crate) fn variant(value: &impl Debug) -> String {
    let mut name = String::new();
    for letter in format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric) {
        name.extend((letter.is_ascii_uppercase() && !name.is_empty()).then_some('_'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}
