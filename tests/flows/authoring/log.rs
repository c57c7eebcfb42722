//! What a shard logs.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::Once;

thread_local!(static LINES: RefCell<Vec<u8>> = RefCell::default());

struct ThisThread;

impl Write for ThisThread {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Also for the output of a test that fails.
        print!("{}", String::from_utf8_lossy(bytes));
        LINES.with_borrow_mut(|lines| lines.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The warnings and errors of this thread while `work` runs.
pub(super) fn logged(work: impl FnOnce()) -> String {
    // One subscriber for all: with one for each thread, a test that has none can mute the others.
    static SUBSCRIBER: Once = Once::new();
    SUBSCRIBER.call_once(|| {
        let format = tracing_subscriber::fmt().with_max_level(tracing::Level::WARN);
        format.with_ansi(false).with_writer(|| ThisThread).init();
    });
    LINES.take();
    work();
    String::from_utf8(LINES.take()).unwrap()
}
