//! What the proxy does with bytes on their way through: follow, record, report and redirect.

use std::collections::HashMap;
use std::mem;
use std::net::SocketAddr;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use runewire_core::packet::Side;

use super::address::WayBack;
use super::recorder::Recorder;
use crate::follow::connection::Connection;
use crate::follow::event::Event;
use crate::follow::logins::Logins;
use crate::record::Stamp;

/// For whoever takes the proxy's records.
pub(super) enum Report {
    Traffic(Stamp, Vec<Event>),
    Trouble(String),
    Stop,
}

struct Watched {
    connection: Connection,
    way_back: WayBack,
}

impl Watched {
    /// A login's few replies go a byte at a time, so that each byte's place in its packet is known
    /// however the reads fall, and none has to be held back.
    fn pass_replies(&mut self, mut bytes: &mut [u8], logins: &mut Logins) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(before) = self.connection.unfinished_login_reply()
            && let Some(byte) = bytes.split_off_first_mut()
        {
            let replacement = self.way_back.byte_after(before);
            events.extend(self.connection.feed(Side::Server, &[*byte], logins));
            *byte = replacement.unwrap_or(*byte);
        }
        events.extend(self.connection.feed(Side::Server, bytes, logins));
        events
    }
}

pub(super) struct Observer {
    logins: Logins,
    watched: HashMap<u64, Watched>,
    opened: u64,
    start: Instant,
    recorder: Option<Recorder>,
    reports: SyncSender<Report>,
    unprinted: u64,
}

impl Observer {
    pub(super) fn new(
        logins: Logins,
        recorder: Option<Recorder>,
        reports: SyncSender<Report>,
    ) -> Self {
        let (watched, start) = (HashMap::new(), Instant::now());
        Self { logins, watched, opened: 0, start, recorder, reports, unprinted: 0 }
    }

    /// Numbers a new connection, whose client reaches the proxy by `way_back`.
    pub(super) fn open(&mut self, way_back: WayBack) -> u64 {
        let conn = self.opened;
        self.opened += 1;
        self.watched.insert(conn, Watched { connection: Connection::new(), way_back });
        conn
    }

    pub(super) fn open_connections(&self) -> usize {
        self.watched.len()
    }

    /// Whether the client may yet show a key that decides where its connection goes.
    pub(super) fn may_show_key(&self, conn: u64) -> bool {
        self.logins.expects_a_client() && !self.watched[&conn].connection.has_opened()
    }

    /// Where the redirect that brought this client back pointed.
    pub(super) fn destination(&self, conn: u64) -> Option<SocketAddr> {
        self.watched[&conn].connection.destination().map(SocketAddr::V4)
    }

    /// Takes in one read, and changes it only where it holds the address of a redirect.
    pub(super) fn pass(&mut self, conn: u64, from: Side, bytes: &mut [u8]) -> Vec<Event> {
        let Some(watched) = self.watched.get_mut(&conn) else { return Vec::new() };
        let original = bytes.to_vec();
        let events = match from {
            Side::Client => watched.connection.feed(from, bytes, &mut self.logins),
            Side::Server => watched.pass_replies(bytes, &mut self.logins),
        };
        self.publish(conn, from, &original, events.clone());
        events
    }

    pub(super) fn close(&mut self, conn: u64) {
        let Some(Watched { mut connection, .. }) = self.watched.remove(&conn) else { return };
        for from in [Side::Client, Side::Server] {
            self.publish(conn, from, &[], Vec::from_iter(connection.finish(from)));
        }
    }

    pub(super) fn report(&mut self, report: Report) {
        let missed = mem::take(&mut self.unprinted);
        let apology = || format!("{missed} reads went unprinted: the output is too slow");
        if missed > 0 && self.reports.try_send(Report::Trouble(apology())).is_err() {
            self.unprinted = missed + 1;
        } else if self.reports.try_send(report).is_err() {
            self.unprinted = 1;
        }
    }

    fn publish(&mut self, conn: u64, from: Side, bytes: &[u8], events: Vec<Event>) {
        let stamp = Stamp { t_ms: self.start.elapsed().as_millis() as u64, conn, from };
        if let Some(Err(error)) = self.recorder.as_mut().map(|it| it.record(stamp, bytes, &events))
        {
            self.recorder = None;
            self.report(Report::Trouble(format!("the recording has stopped: {error}")));
        }
        if !events.is_empty() {
            self.report(Report::Traffic(stamp, events));
        }
    }
}
