//! Sorting segments into connections, and passing ours on.

use std::net::SocketAddr;

use lru::LruCache;
use runewire_core::packet::Side;

use super::reassembly::Reassembly;
use super::segment::Segment;
use crate::follow::opening::is_ours;
use crate::follow::{Conversation, MAX_CONNECTIONS};
use crate::record::Stamp;

/// How much may wait behind missing segments, over all connections.
const MAX_HELD: usize = 32 << 20;

/// How much may wait on a connection that has yet to show what it is.
const MAX_HELD_UNDECIDED: usize = 256 << 10;

const SIDES: [Side; 2] = [Side::Client, Side::Server];

/// Both ends, the lesser first.
type Ends = (SocketAddr, SocketAddr);

pub(super) struct Flows {
    ours: LruCache<Ends, Box<Flow>>,
    /// Kept apart, so that no amount of other traffic pushes one of ours out.
    others: LruCache<Ends, Box<Flow>>,
    held: usize,
    found: u64,
}

struct Flow {
    server: SocketAddr,
    streams: [Reassembly; 2],
    state: State,
}

enum State {
    /// The client's first bytes.
    Undecided(Vec<u8>),
    Followed {
        conn: u64,
    },
    /// Another protocol, or a connection that has closed.
    Ignored,
}

impl Flows {
    pub(super) fn new() -> Self {
        let table = || LruCache::sparse(MAX_CONNECTIONS);
        Self { ours: table(), others: table(), held: 0, found: 0 }
    }

    pub(super) fn take(
        &mut self,
        t_ms: u64,
        segment: &Segment<'_>,
        conversation: &mut Conversation,
    ) {
        let Segment { source, destination, .. } = *segment;
        let ends = (source.min(destination), source.max(destination));
        let known = self.ours.pop(&ends).or_else(|| self.others.pop(&ends));
        self.held -= known.as_ref().map_or(0, |flow| flow.held());
        let mut flow = match known {
            Some(flow) if !flow.is_replaced_by(segment) => flow,
            None if !segment.syn && segment.payload.is_empty() => return,
            replaced => {
                replaced.into_iter().for_each(|mut flow| flow.close(conversation));
                Box::new(Flow::opened_by(segment))
            }
        };
        flow.take(t_ms, segment, &mut self.found, conversation);
        if self.held + flow.held() > MAX_HELD {
            self.relieve(&mut flow, conversation);
        }
        self.held += flow.held();
        let table = match flow.state {
            State::Followed { .. } => &mut self.ours,
            _ => &mut self.others,
        };
        let Some((_, mut quietest)) = table.push(ends, flow) else { return };
        self.held -= quietest.held();
        quietest.close(conversation);
    }

    /// Gives up on the gaps that have the most waiting behind them, freeing half of the limit.
    fn relieve(&mut self, current: &mut Flow, conversation: &mut Conversation) {
        let rest = self.ours.iter_mut().chain(&mut self.others).map(|(_, flow)| &mut **flow);
        let mut held = self.held + current.held();
        let mut flows: Vec<_> = rest.chain([&mut *current]).collect();
        flows.sort_by_key(|flow| flow.held());
        while let Some(flow) = flows.pop().filter(|_| held > MAX_HELD / 2) {
            held -= flow.held();
            flow.give_up_on_gaps(conversation);
        }
        self.held = held - current.held();
    }

    /// Closes what is still open, and says how many connections were ours.
    pub(super) fn finish(&mut self, conversation: &mut Conversation) -> u64 {
        while let Some((_, mut flow)) = self.ours.pop_lru().or_else(|| self.others.pop_lru()) {
            flow.close(conversation);
        }
        self.found
    }
}

impl Flow {
    /// Where the handshake was not captured, the client is known by speaking first.
    fn opened_by(segment: &Segment<'_>) -> Self {
        let server = if segment.syn && segment.ack { segment.source } else { segment.destination };
        Self { server, streams: Default::default(), state: State::Undecided(Vec::new()) }
    }

    fn is_replaced_by(&self, segment: &Segment<'_>) -> bool {
        !segment.ack && self.streams[Side::Client as usize].is_restarted_by(segment)
    }

    fn held(&self) -> usize {
        self.streams.iter().map(Reassembly::held).sum()
    }

    fn take(
        &mut self,
        t_ms: u64,
        segment: &Segment<'_>,
        found: &mut u64,
        conversation: &mut Conversation,
    ) {
        if matches!(self.state, State::Ignored) {
            return;
        }
        let from = if segment.destination == self.server { Side::Client } else { Side::Server };
        self.streams[from as usize].insert(segment);
        if let State::Undecided(opening) = &mut self.state {
            while let Some(bytes) = self.streams[Side::Client as usize].pop() {
                opening.extend(bytes);
            }
            match is_ours(opening, &conversation.logins) {
                Some(true) => {
                    conversation.feed(Stamp { t_ms, conn: *found, from: Side::Client }, opening);
                    self.state = State::Followed { conn: *found };
                    *found += 1;
                }
                None if self.held() <= MAX_HELD_UNDECIDED => {}
                _ => return self.close(conversation),
            }
        }
        if let State::Followed { conn } = self.state {
            for from in SIDES {
                while let Some(bytes) = self.streams[from as usize].pop() {
                    conversation.feed(Stamp { t_ms, conn, from }, &bytes);
                }
            }
        }
        let is_reset = segment.rst && !self.streams.iter().any(Reassembly::has_gap);
        if is_reset || self.streams.iter().all(Reassembly::has_ended) {
            self.close(conversation);
        }
    }

    fn give_up_on_gaps(&mut self, conversation: &mut Conversation) {
        for (from, stream) in SIDES.into_iter().zip(&mut self.streams) {
            match self.state {
                State::Followed { conn } if stream.has_gap() => {
                    let why = "cut short: the capture is missing bytes that were sent";
                    conversation.abandon(conn, from, why.to_owned());
                }
                State::Followed { .. } => {}
                State::Undecided(_)
                    if stream.has_gap()
                        && conversation.logins.expects_a_client_on(self.server.port()) =>
                {
                    self.state = State::Ignored;
                    let why = format!(
                        "the capture is missing the start of a connection to {}",
                        self.server
                    );
                    conversation.report(None, why);
                }
                _ => self.state = State::Ignored,
            }
            stream.discard();
        }
    }

    fn close(&mut self, conversation: &mut Conversation) {
        self.give_up_on_gaps(conversation);
        if let State::Followed { conn } = std::mem::replace(&mut self.state, State::Ignored) {
            conversation.close(conn);
        }
    }
}
