//! The twins at the server's end.

use runewire_core::Instant;
use runewire_core::connection::{Config, Connection, Event, Fatal, Phase, Received};
use runewire_core::packet::{Packet, ServerPacket};
use runewire_core::stream::{Encryption, huffman};

use super::promises::Promises;
use super::script::{PRIVATE, Setup};

pub(super) struct Servers {
    whole: Connection,
    crumbled: Connection,
    inboxes: [Vec<u8>; 2],
    /// How much of its inbox `crumbled` has been shown.
    shown: usize,
    crumb: usize,
    promises: Promises,
}

pub(super) struct Sent {
    pub(super) plain: Vec<u8>,
    pub(super) wire: Vec<u8>,
    pub(super) is_compressed: bool,
    pub(super) is_encrypted: bool,
}

impl Servers {
    pub(super) fn new(setup: &Setup) -> Self {
        let mut config = Config::default();
        (config.assumed_version, config.private_opcodes) = (setup.version, PRIVATE);
        let whole = Connection::new(Instant::START, config);
        let (crumbled, promises) = (whole.clone(), Promises::default());
        Self { whole, crumbled, inboxes: [vec![], vec![]], shown: 0, crumb: setup.crumb, promises }
    }

    pub(super) fn arrive(&mut self, bytes: &[u8]) {
        self.inboxes.iter_mut().for_each(|inbox| inbox.extend(bytes));
    }

    pub(super) fn set_mounted(&mut self, is_mounted: bool) {
        self.whole.set_mounted(is_mounted);
        self.crumbled.set_mounted(is_mounted);
    }

    /// Reads every frame that can be read at `now`.
    pub(super) fn receive(&mut self, now: Instant) -> Result<(), Fatal> {
        while let Some(length) = self.receive_one(now)? {
            self.inboxes.iter_mut().for_each(|inbox| drop(inbox.drain(..length)));
            self.shown -= length;
        }
        assert_eq!(self.inboxes[0], self.inboxes[1], "a partial frame was touched");
        let verdict = self.whole.check_deadline(now);
        assert_eq!(verdict.is_err(), self.crumbled.deadline().is_some_and(|due| now >= due));
        verdict
    }

    fn receive_one(&mut self, now: Instant) -> Result<Option<usize>, Fatal> {
        let ([all, crumbs], phase) = (&mut self.inboxes, self.whole.phase());
        let (received, total) = (self.whole.receive(now, all), crumbs.len());
        loop {
            let twin = self.crumbled.receive(now, &mut crumbs[..self.shown]);
            if twin != Ok(Received::Incomplete) || self.shown == total {
                assert_eq!(twin, received);
                break;
            }
            self.shown = total.min(self.shown + self.crumb);
        }
        match received? {
            Received::Frame { bytes, event } => {
                if let Event::Packet { intent: Some(intent), .. } = event {
                    self.promises.received(now, phase, intent);
                }
                return Ok(Some(bytes.len()));
            }
            Received::Paused { until: Some(due) } => assert!(due > now && phase == Phase::World),
            Received::Paused { until: None } | Received::Incomplete => {}
        }
        Ok(None)
    }

    /// One twin sends in one call. The other fails for want of room, then sends in two halves.
    pub(super) fn send(&mut self, now: Instant, packet: ServerPacket<'_>) -> Option<Sent> {
        let length = packet.length(self.whole.capabilities()).unwrap_or(1);
        let mut out = vec![0; length + huffman::max_compressed_len(length)];
        assert!(self.crumbled.send(now, packet, &mut out[..length - 1]).is_err());

        let wire = self.whole.send(now, packet, &mut out).ok()?.to_vec();
        let encoded = self.crumbled.layout().encode(&packet, &mut out).expect("its twin could");
        let (plain, mut copy) = (encoded.plain().to_vec(), encoded.wire().to_vec());
        let is_compressed = !std::ptr::eq(encoded.plain(), encoded.wire());
        if is_compressed {
            assert!(self.crumbled.send(now, packet, &mut vec![0; length]).is_err());
        }
        self.crumbled.forward(now, &encoded, &mut copy);
        assert_eq!(copy, wire);

        self.promises.sent(packet);
        let is_encrypted = is_compressed && self.whole.encryption() == Some(Encryption::Game);
        Some(Sent { plain, wire, is_compressed, is_encrypted })
    }

    pub(super) fn assert_alike(&self) {
        assert_eq!(format!("{:?}", self.whole), format!("{:?}", self.crumbled));
    }
}
