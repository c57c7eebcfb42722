//! One thread that has sockets, and sees only their bytes.

use std::io;
use std::net::TcpStream;
use std::sync::Arc;
use std::task::{Poll, Waker};

use async_io::Async;
use futures_lite::future;
use runewire_core::service::{ConnectionId, MAX_READ};

use super::mailbox::{Mailbox, Messages};
use crate::carrier::{Carrier, News};
use crate::sockets::Sockets;

/// A call of [`Carrier`], but for the last.
pub(super) enum Order {
    Adopt(Async<TcpStream>),
    WatchInput,
    Write,
    IsWritten,
    EndOutput,
    Close,
    /// Asks for [`Report::CaughtUp`].
    CatchUp,
}

pub(super) enum Report {
    News(io::Result<News>),
    /// All orders before the question have been carried out.
    CaughtUp,
}

pub(super) fn run(orders: &Mailbox<Order>, reports: Arc<Mailbox<Report>>) {
    let (mut sockets, mut buffer) = (Sockets::default(), [0; MAX_READ]);
    let (mut taken, mut made) = (Messages::default(), Messages::default());
    smol::block_on(future::poll_fn(|cx| {
        orders.set_reader(cx.waker());
        sockets.begin_turn();
        while let Some((id, news)) = sockets.next_news(&mut buffer) {
            let length = news.as_ref().map_or(0, |news| news.input.unwrap_or(0));
            made.push(id, Report::News(news), &buffer[..length]);
        }
        // Input goes ahead of the writes, which the service can then work beside.
        reports.post(&mut made);
        let is_open = orders.take(&mut taken);
        while let Some((id, order, bytes)) = taken.pop() {
            let outcome = carry_out(&mut sockets, id, order, bytes, cx.waker());
            if let Some(report) = outcome.unwrap_or_else(|error| Some(Report::News(Err(error)))) {
                made.push(id, report, &[]);
            }
        }
        reports.post(&mut made);
        if is_open { Poll::Pending } else { Poll::Ready(()) }
    }));
}

fn carry_out(
    sockets: &mut Sockets,
    id: ConnectionId,
    order: Order,
    bytes: &[u8],
    task: &Waker,
) -> io::Result<Option<Report>> {
    match order {
        Order::Adopt(stream) => sockets.adopt(id, stream, task),
        Order::WatchInput => sockets.watch_input(id)?,
        Order::Write => sockets.socket(id)?.write(bytes)?,
        Order::IsWritten if sockets.is_written(id) => {
            return Ok(Some(Report::News(Ok(News { input: None, is_written: true }))));
        }
        Order::IsWritten => {}
        Order::EndOutput => sockets.end_output(id)?,
        Order::Close => sockets.close(id),
        Order::CatchUp => return Ok(Some(Report::CaughtUp)),
    }
    Ok(None)
}
