//! The events of a conversation as records.

use encoding_rs::WINDOWS_1252;
use serde_json::json;

use super::event::{Event, may_be_key, replace_seed};
use crate::description::Description;
use crate::fault::Fault;
use crate::frame::Frame;
use crate::options::Options;
use crate::record::{Origin, Record, Stamp};
use crate::secrets::{Secrets, Trust};

/// `None` if the filters hide it. None hides a loss, since what is missing may have matched.
pub(crate) fn record_of(stamp: Stamp, event: Event, options: &Options) -> Option<Record> {
    let (origin, from) = (Some(Origin::Conversation(stamp)), stamp.from);
    let framed = |bytes: &[u8], caps, trust| {
        let is_shown = options.shows(Some(from), bytes.first());
        is_shown.then(|| Record::of_frame(origin, Frame { from, bytes, caps }, trust, options))
    };
    let unframed =
        |packet| options.shows(Some(from), None).then(|| Record::of_packet(origin, packet));
    match event {
        Event::Frame { bytes, coding, trust } => framed(&bytes, coding.caps, trust),
        Event::Seed { mut bytes, seed, is_key } => match seed.version() {
            Some(version) => {
                if options.secrets == Secrets::Hidden && may_be_key(seed, is_key) {
                    replace_seed(&mut bytes, seed, 0);
                }
                framed(&bytes, version.capabilities(), Trust::Whole)
            }
            None => unframed(Description::of_bare_seed(seed.value(), options.secrets)),
        },
        Event::Status(bytes) => {
            let text = WINDOWS_1252.decode_without_bom_handling(&bytes).0;
            let fields = json!({ "text": text.trim_end_matches('\0') });
            unframed(Description::unframed("StatusText", fields, bytes))
        }
        Event::Lost(why) => Some(Record::of_fault(origin, Fault::new(why))),
    }
}
