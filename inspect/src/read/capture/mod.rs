//! Reading pcap and pcapng files.

mod flows;
mod reassembly;
mod segment;

use std::error::Error;
use std::io::{self, Read};
use std::iter::successors;
use std::time::Duration;

use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapReader};
use pcap_file::pcapng::{Block, PcapNgReader};

use crate::follow::Conversation;
use flows::Flows;
use segment::{Segment, UnknownLink};

pub(super) use segment::payload_of_frame;

pub(super) struct Capture<R: Read> {
    file: File<R>,
    frames: Frames,
}

enum File<R: Read> {
    Pcap(PcapReader<R>),
    PcapNg(PcapNgReader<R>),
    /// Why its header cannot be read.
    Damaged(String),
}

struct Frames {
    flows: Flows,
    start: Option<Duration>,
    t_ms: u64,
    unknown_link: Option<DataLink>,
}

impl<R: Read> Capture<R> {
    pub(super) fn new(input: R, is_pcapng: bool) -> Self {
        let file = match is_pcapng {
            true => PcapNgReader::new(input).map(File::PcapNg).map_err(damage),
            false => PcapReader::new(input).map(File::Pcap).map_err(damage),
        };
        let frames = Frames { flows: Flows::new(), start: None, t_ms: 0, unknown_link: None };
        Self { file: file.unwrap_or_else(File::Damaged), frames }
    }

    /// Feeds the next frame, and says whether there may be more.
    pub(super) fn feed(&mut self, conversation: &mut Conversation) -> bool {
        match self.read_frame(conversation) {
            Some(Ok(())) => return true,
            Some(Err(why)) => conversation.report(None, why),
            None => {}
        }
        if self.frames.flows.finish(conversation) == 0 {
            let why = match self.frames.unknown_link {
                Some(link) => format!("the capture's link type, {link:?}, is not supported"),
                None => "the capture holds the start of no Ultima Online connection: \
                         begin capturing before the client logs in"
                    .to_owned(),
            };
            conversation.report(None, why);
        }
        false
    }

    fn read_frame(&mut self, conversation: &mut Conversation) -> Option<Result<(), String>> {
        let frames = &mut self.frames;
        Some(match &mut self.file {
            File::Pcap(reader) => {
                let PcapHeader { datalink, ts_resolution, .. } = reader.header();
                // The upper bits tell of checksums after each frame.
                let link = DataLink::from(u32::from(datalink) & 0xFFFF);
                reader.next_raw_packet()?.map_err(damage).and_then(|packet| {
                    // Some tools leave the header's limit on a packet's length at 0.
                    let packet =
                        packet.try_into_pcap_packet(ts_resolution, u32::MAX).map_err(damage)?;
                    frames.take(link, Some(packet.timestamp()), packet.data(), conversation);
                    Ok(())
                })
            }
            File::PcapNg(reader) => reader.next_block()?.map_err(damage).map(|(block, state)| {
                let (interface, time, data) = match &block {
                    Block::EnhancedPacket(it) => (it.interface_id, Some(it.timestamp), &it.data),
                    Block::Packet(it) => (it.interface_id.into(), Some(it.timestamp), &it.data),
                    Block::SimplePacket(it) => (0, None, &it.data),
                    _ => return,
                };
                if let Some(interface) = state.interfaces().get(interface as usize) {
                    frames.take(interface.linktype, time, data, conversation);
                }
            }),
            File::Damaged(why) => Err(why.clone()),
        })
    }
}

impl Frames {
    fn take(
        &mut self,
        link: DataLink,
        time: Option<Duration>,
        frame: &[u8],
        to: &mut Conversation,
    ) {
        if let Some(time) = time {
            let elapsed = time.saturating_sub(*self.start.get_or_insert(time));
            self.t_ms = elapsed.as_millis().try_into().unwrap_or(u64::MAX);
        }
        match Segment::inside(link, frame) {
            Ok(Some(segment)) => self.flows.take(self.t_ms, &segment, to),
            Ok(None) => {}
            Err(UnknownLink) => self.unknown_link = Some(link),
        }
    }
}

fn damage(error: impl Error + 'static) -> String {
    let causes = Vec::from_iter(successors(Some(&error as &dyn Error), |error| (*error).source()));
    match causes.last().and_then(|root| root.downcast_ref()).map(io::Error::kind) {
        Some(io::ErrorKind::UnexpectedEof) => "the capture is cut short".to_owned(),
        _ => {
            let causes = Vec::from_iter(causes.iter().map(ToString::to_string));
            format!("the rest of the capture is damaged: {}", causes.join(": "))
        }
    }
}
