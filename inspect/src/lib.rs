//! Ultima Online captures, logs and recordings to packets, and back.
//!
//! | You have | Use |
//! |---|---|
//! | A file or a pipe in any format | [`read`], [`read_from`] |
//! | One packet's bytes, or its fields | [`decode`], [`encode`] |
//! | Bytes as sockets carry them | [`Conversation`] |
//! | Clients and a shard to sit between | [`Proxy`] |
//! | An opcode | [`Layout`] |
//!
//! ```
//! use runewire_core::{ClientVersion, packet::Side};
//! use runewire_inspect::{Options, Secrets, decode, encode, read_from};
//!
//! let log = "Server -> Client: 0x73, 2 bytes\n0000 73 05";
//! for record in read_from(log.as_bytes(), &Options::default()) {
//!     assert_eq!(record?.to_string(), "server 0x73 Pong sequence=5");
//! }
//!
//! // A drop gained a grid slot in 6.0.1.7.
//! let (old, new) = ("5.0.9.1".parse()?, ClientVersion::MODERN);
//! let bytes = [8, 0x40, 0, 0, 1, 0, 3, 0, 4, 5, 0xFF, 0xFF, 0xFF, 0xFF];
//! let drop = decode(&bytes, Some(Side::Client), old, Secrets::Hidden)?;
//! assert_eq!(drop.fields()["at"]["x"], 3);
//! assert_eq!(encode(drop.name(), drop.fields(), None, new)?.len(), 15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No input makes these panic, and memory stays within stated limits. Passwords and keys are hidden
//! unless [`Secrets::Revealed`] is asked for. The feature `pcap`, on by default, reads captures.

mod annotation;
mod description;
mod encode;
mod fault;
mod follow;
mod frame;
mod layout;
mod lines;
mod options;
mod proxy;
mod read;
mod record;
mod recording;
mod secrets;
mod spans;
mod text;
mod zlib;

pub use annotation::Annotation;
pub use description::{Description, decode};
pub use encode::{encode, encode_lines};
pub use fault::Fault;
pub use follow::Conversation;
pub use layout::{Field, Form, Layout};
pub use options::Options;
pub use proxy::{Link, Passing, Proxy, Stopper, Traffic};
pub use read::{Records, read, read_from};
pub use record::{Record, Stamp};
pub use secrets::Secrets;
pub use zlib::layout_and_lines;
