//! Reading pcap and pcapng files.

mod flows;
mod opening;
mod reassembly;
mod segment;

use std::error::Error;
use std::io::{self, Read};
use std::time::Duration;

use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapReader};
use pcap_file::pcapng::{Block, PcapNgReader};

use super::conversation::Conversation;
use flows::Flows;
use segment::{Segment, UnknownLink};

#[derive(Clone, Copy)]
pub(super) enum Format {
    Pcap,
    PcapNg,
}

impl Format {
    /// The format whose files begin with `magic`.
    pub(super) fn of(magic: &[u8]) -> Option<Self> {
        match magic {
            [0xA1, 0xB2, 0xC3, 0xD4] | [0xD4, 0xC3, 0xB2, 0xA1] => Some(Self::Pcap),
            [0xA1, 0xB2, 0x3C, 0x4D] | [0x4D, 0x3C, 0xB2, 0xA1] => Some(Self::Pcap),
            [0x0A, 0x0D, 0x0D, 0x0A] => Some(Self::PcapNg),
            _ => None,
        }
    }
}

/// Why reading stopped before the end of the file.
enum Stop {
    Damage(String),
    Output(io::Error),
}

struct Capture<'a> {
    conversation: &'a mut Conversation,
    flows: Flows,
    start: Option<Duration>,
    t_ms: u64,
    unknown_link: Option<DataLink>,
}

pub(super) fn follow(
    format: Format,
    input: impl Read,
    conversation: &mut Conversation,
) -> io::Result<()> {
    let mut capture =
        Capture { conversation, flows: Flows::new(), start: None, t_ms: 0, unknown_link: None };
    let outcome = match format {
        Format::Pcap => capture.read_pcap(input),
        Format::PcapNg => capture.read_pcapng(input),
    };
    let Capture { conversation, flows, unknown_link, .. } = capture;
    match outcome {
        Ok(()) => {}
        Err(Stop::Damage(why)) => conversation.timeline.report(why)?,
        Err(Stop::Output(error)) => return Err(error),
    }
    if flows.finish(conversation)? > 0 {
        return Ok(());
    }
    conversation.timeline.report(match unknown_link {
        Some(link) => format!("the capture's link type, {link:?}, is not supported"),
        None => "the capture holds the start of no Ultima Online connection: \
                 begin capturing before the client logs in"
            .to_owned(),
    })
}

impl Capture<'_> {
    fn read_pcap(&mut self, input: impl Read) -> Result<(), Stop> {
        let mut reader = PcapReader::new(input).map_err(damage)?;
        let PcapHeader { datalink, ts_resolution, .. } = reader.header();
        // The upper bits tell of checksums after each frame.
        let link = DataLink::from(u32::from(datalink) & 0xFFFF);
        while let Some(packet) = reader.next_raw_packet() {
            // Some tools leave the header's limit on a packet's length at 0.
            let packet = packet.map_err(damage)?.try_into_pcap_packet(ts_resolution, u32::MAX);
            let packet = packet.map_err(damage)?;
            self.take(link, Some(packet.timestamp()), packet.data())?;
        }
        Ok(())
    }

    fn read_pcapng(&mut self, input: impl Read) -> Result<(), Stop> {
        let mut reader = PcapNgReader::new(input).map_err(damage)?;
        while let Some(block) = reader.next_block() {
            let (block, state) = block.map_err(damage)?;
            let (interface, time, data) = match &block {
                Block::EnhancedPacket(it) => (it.interface_id, Some(it.timestamp), &it.data),
                Block::Packet(it) => (it.interface_id.into(), Some(it.timestamp), &it.data),
                Block::SimplePacket(it) => (0, None, &it.data),
                _ => continue,
            };
            if let Some(interface) = state.interfaces().get(interface as usize) {
                self.take(interface.linktype, time, data)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, link: DataLink, time: Option<Duration>, frame: &[u8]) -> Result<(), Stop> {
        if let Some(time) = time {
            let elapsed = time.saturating_sub(*self.start.get_or_insert(time));
            self.t_ms = elapsed.as_millis().try_into().unwrap_or(u64::MAX);
        }
        match Segment::inside(link, frame) {
            Ok(Some(segment)) => {
                self.flows.take(self.t_ms, &segment, self.conversation).map_err(Stop::Output)?;
            }
            Ok(None) => {}
            Err(UnknownLink) => self.unknown_link = Some(link),
        }
        Ok(())
    }
}

fn damage(error: impl Error + Send + Sync + 'static) -> Stop {
    let error = anyhow::Error::new(error);
    Stop::Damage(match error.root_cause().downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::UnexpectedEof) => "the capture is cut short".to_owned(),
        _ => format!("the rest of the capture is damaged: {error:#}"),
    })
}
