//! The codec: every packet, in both directions and every layout.

mod conformance;
mod dialects;
mod fixtures;
mod laws;
mod limits;
mod names;
mod oddities;
mod secrets;
mod table;

use runewire_core::{
    Capabilities, ClientVersion,
    packet::{ClientPacket, Error, ServerPacket, Side},
};
use runewire_samples::to_bytes;
use serde_json::Value;

/// A packet from either side.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Any<'a> {
    Client(ClientPacket<'a>),
    Server(ServerPacket<'a>),
}

impl<'a> Any<'a> {
    fn parse(side: Side, bytes: &'a [u8], caps: Capabilities) -> Result<Self, Error> {
        match side {
            Side::Client => ClientPacket::try_parse(bytes, caps).map(Self::Client),
            Side::Server => ServerPacket::try_parse(bytes, caps).map(Self::Server),
        }
    }

    fn bytes(&self, caps: Capabilities) -> Result<Vec<u8>, Error> {
        match self {
            Self::Client(packet) => to_bytes(packet, caps),
            Self::Server(packet) => to_bytes(packet, caps),
        }
    }

    fn json(&self) -> Value {
        match self {
            Self::Client(packet) => serde_json::to_value(packet),
            Self::Server(packet) => serde_json::to_value(packet),
        }
        .unwrap()
    }

    fn secrets(&self) -> Vec<(&'static str, Value)> {
        let secrets: Vec<_> = match self {
            Self::Client(packet) => packet.secrets().collect(),
            Self::Server(packet) => packet.secrets().collect(),
        };
        secrets.iter().map(|(name, value)| (*name, serde_json::to_value(value).unwrap())).collect()
    }
}

fn caps(version: &str) -> Capabilities {
    version.parse::<ClientVersion>().unwrap().capabilities()
}

/// Bytes from hex, in which spaces may group the fields.
fn hex(text: &str) -> Vec<u8> {
    hex::decode(text.replace([' ', '\n'], "")).unwrap()
}

/// A file of the reference data that `RUNEWIRE_ORACLE` points to, if it is set.
fn oracle(file: &str) -> Option<String> {
    Some(std::fs::read_to_string(runewire_samples::oracle(file)?).unwrap())
}
