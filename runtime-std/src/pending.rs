//! What a thread owes other connections once it has polled the service and released the lock.

use std::thread::Thread;

use crate::connection::{Connection, Handle, Sender};

#[derive(Default)]
pub(crate) struct PendingIo {
    readers: Vec<Thread>,
    pub(crate) sends: Vec<Handle>,
}

impl PendingIo {
    /// Takes on a connection that the service has announced.
    pub(crate) fn attend(&mut self, connection: &mut Connection) {
        self.readers.extend(connection.parked_reader.take());
        if connection.sender.is_none() {
            connection.sender = Some(Sender::Poller);
            self.sends.push(connection.handle.clone());
        }
    }

    pub(crate) fn wake_readers(&mut self) {
        self.readers.drain(..).for_each(|reader| reader.unpark());
    }
}

impl Drop for PendingIo {
    /// Some are left only if the service panicked.
    fn drop(&mut self) {
        self.wake_readers();
    }
}
