//! Serving a few pages over HTTP.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::ensure;

const LONGEST_REQUEST: usize = 8192;
/// How long a request may take to arrive.
const PATIENCE: Duration = Duration::from_secs(10);
/// One more than this closes the oldest, so idle sockets can neither pile up nor hold anyone back.
const MOST_SOCKETS: usize = 32;

pub(super) const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub(super) struct Page {
    pub(super) path: &'static str,
    pub(super) content_type: &'static str,
    /// Its text, as an error if the status is to be 503.
    pub(super) render: Box<dyn Fn() -> Result<String, String> + Send + Sync>,
}

/// Answers each request on a thread of its own, for as long as the process lives.
pub(super) fn serve(listener: TcpListener, pages: Vec<Page>) -> io::Result<()> {
    let (pages, mut open) = (Arc::new(pages), VecDeque::<Weak<TcpStream>>::new());
    let mut accept = move || {
        let (socket, pages) = (Arc::new(listener.accept()?.0), pages.clone());
        open.retain(|other| other.strong_count() > 0);
        open.push_back(Arc::downgrade(&socket));
        if open.len() > MOST_SOCKETS
            && let Some(oldest) = open.pop_front().as_ref().and_then(Weak::upgrade)
        {
            // Its peer may have gone already.
            let _ = oldest.shutdown(Shutdown::Both);
        }
        // A client that stalls or hangs up needs no answer.
        thread::Builder::new().spawn(move || drop(answer(&socket, &pages)))
    };
    thread::Builder::new().name("http".into()).spawn(move || {
        loop {
            if accept().is_err() {
                // Out of descriptors or threads, most likely, which passes.
                thread::sleep(Duration::from_millis(100));
            }
        }
    })?;
    Ok(())
}

fn answer(mut socket: &TcpStream, pages: &[Page]) -> anyhow::Result<()> {
    let (mut request, mut length, start) = ([0; LONGEST_REQUEST], 0, Instant::now());
    let (page, wants_body) = loop {
        socket.set_read_timeout(Some(PATIENCE.saturating_sub(start.elapsed())))?;
        let count = socket.read(&mut request[length..])?;
        ensure!(count > 0, "the request is cut short or too long");
        length += count;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut parsed = httparse::Request::new(&mut headers);
        if parsed.parse(&request[..length])?.is_complete() {
            let path = parsed.path.and_then(|path| path.split('?').next());
            break (
                pages.iter().find(|page| path == Some(page.path)),
                parsed.method != Some("HEAD"),
            );
        }
    };
    let (status, body) = match page.map(|page| (page.render)()) {
        Some(Ok(body)) => ("200 OK", body),
        Some(Err(body)) => ("503 Service Unavailable", body),
        None => ("404 Not Found", String::new()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        page.map_or(PLAIN_TEXT, |page| page.content_type),
        body.len()
    );
    socket.set_write_timeout(Some(PATIENCE))?;
    Ok(socket.write_all((head + if wants_body { &body } else { "" }).as_bytes())?)
}
