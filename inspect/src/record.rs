//! One thing that was found in an input.

use std::fmt;

use runewire_core::packet::Side;
use serde::Serialize;

use crate::annotation::{Annotation, annotate};
use crate::description::Description;
use crate::fault::Fault;
use crate::frame::Frame;
use crate::options::Options;
use crate::secrets::{Secrets, Trust};
use crate::text::as_text;

/// When something was sent, on which connection, and by whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Stamp {
    /// Milliseconds since the start.
    pub t_ms: u64,
    /// The connection's number.
    pub conn: u64,
    /// The sender.
    #[serde(serialize_with = "as_text")]
    pub from: Side,
}

/// A packet, a fault, or a packet that parsed but is at fault all the same.
///
/// It displays as `runewire decode` prints it, and serializes as `--json` does. Its text is the
/// players' own, so escape control codes before it reaches a terminal.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Record {
    #[serde(flatten)]
    origin: Option<Origin>,
    #[serde(flatten)]
    packet: Option<Description>,
    #[serde(flatten)]
    fault: Option<Fault>,
    /// In a conversation, a packet that did not parse.
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    annotations: Vec<Annotation>,
}

/// What the input says about where a record came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Origin {
    Conversation(Stamp),
    Sender {
        #[serde(serialize_with = "as_text")]
        from: Side,
    },
}

impl Record {
    /// The packet, if there is one and it parsed.
    pub fn packet(&self) -> Option<&Description> {
        self.packet.as_ref()
    }

    /// What is wrong, if anything is.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Who sent it, unless that is known only from [`Options::from`].
    pub fn sender(&self) -> Option<Side> {
        self.origin.map(|(Origin::Conversation(Stamp { from, .. }) | Origin::Sender { from })| from)
    }

    /// Its place in a conversation.
    pub fn stamp(&self) -> Option<Stamp> {
        if let Some(Origin::Conversation(stamp)) = self.origin { Some(stamp) } else { None }
    }

    /// Where its fields lie, if [`Options::annotate`] was set.
    pub fn annotations(&self) -> &[Annotation] {
        &self.annotations
    }

    /// Whether it is only a fault, with nothing of a packet to show.
    pub fn is_bare_fault(&self) -> bool {
        self.packet.is_none() && self.bytes.is_none() && self.annotations.is_empty()
    }

    pub(crate) fn of_fault(origin: Option<Origin>, fault: Fault) -> Self {
        Self { origin, fault: Some(fault), ..Self::default() }
    }

    pub(crate) fn of_packet(origin: Option<Origin>, packet: Description) -> Self {
        Self { origin, packet: Some(packet), ..Self::default() }
    }

    pub(crate) fn of_frame(
        origin: Option<Origin>,
        frame: Frame<'_>,
        trust: Trust,
        options: &Options,
    ) -> Self {
        let secrets = options.secrets;
        let trust = if secrets == Secrets::Revealed { Trust::Whole } else { trust };
        let mut record = match (Description::of(frame, secrets), trust) {
            (Ok(mut packet), Trust::Whole) => {
                // The packet has an opcode of its own.
                let mut fault = packet.check(frame).err();
                fault.iter_mut().for_each(|fault| fault.opcode = None);
                Self { fault, ..Self::of_packet(origin, packet) }
            }
            (Err(fault), Trust::Whole | Trust::Start) => Self::of_fault(origin, fault),
            _ => return Self::of_fault(origin, Fault::new(WITHHELD)),
        };
        if record.packet.is_none() && record.stamp().is_some() {
            record.bytes = Some(hex::encode(secrets.screen_unsound(frame.from, frame.bytes)));
        }
        if options.annotate {
            record.annotations = annotate(frame, secrets);
        }
        record
    }

    pub(crate) fn map_fault(self, change: impl FnOnce(Fault) -> Fault) -> Self {
        Self { fault: self.fault.map(change), ..self }
    }
}

pub(crate) const WITHHELD: &str = "a packet is withheld without --reveal: this side is malformed \
    or misframed here, and it may hold a secret";

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin {
            Some(Origin::Conversation(Stamp { t_ms, conn, from })) => {
                write!(f, "{:>4}.{:03} #{conn} {from} ", t_ms / 1000, t_ms % 1000)?;
            }
            Some(Origin::Sender { from }) if self.packet.is_some() => write!(f, "{from} ")?,
            _ => {}
        }
        match (&self.packet, &self.fault) {
            (Some(packet), Some(fault)) => write!(f, "{packet} error: {fault}")?,
            (Some(packet), None) => write!(f, "{packet}")?,
            (None, fault) => fault.iter().try_for_each(|fault| write!(f, "error: {fault}"))?,
        }
        self.bytes.iter().try_for_each(|bytes| write!(f, ": {bytes}"))?;
        self.annotations.iter().try_for_each(|annotation| write!(f, "\n{annotation}"))
    }
}
