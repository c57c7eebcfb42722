//! A TCP relay that can be slow or fail, to stand between a process and its database.

#![allow(dead_code, reason = "each binary uses its own part")]

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Condition {
    #[default]
    Sound,
    /// Nothing passes and nothing is closed, until the condition changes.
    Silent,
    /// The next commit reaches the server, and its connection passes no more answers.
    LosesAnAnswer,
    /// The next commit is held back, with its transaction left open, until the relay is `Sound`.
    DelaysACommit,
    /// What `DelaysACommit` turns into. All else passes.
    HasACommit,
}

#[derive(Default)]
struct Switch {
    condition: Mutex<Condition>,
    changed: Condvar,
}

pub(crate) struct Relay {
    pub(crate) address: SocketAddr,
    switch: Arc<Switch>,
}

impl Relay {
    /// It adds `delay` each way.
    pub(crate) fn new(server: SocketAddr, delay: Duration) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let relay = Self { address: listener.local_addr().unwrap(), switch: Arc::default() };
        let switch = relay.switch.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(server) else { continue };
                let is_deaf = Arc::new(Mutex::new(false));
                for (from, to, is_question) in [(&client, &server, true), (&server, &client, false)]
                {
                    let way = Way { switch: switch.clone(), is_deaf: is_deaf.clone(), is_question };
                    way.start(from.try_clone().unwrap(), to.try_clone().unwrap(), delay);
                }
            }
        });
        relay
    }

    pub(crate) fn set(&self, condition: Condition) {
        *self.switch.condition.lock().unwrap() = condition;
        self.switch.changed.notify_all();
    }

    pub(crate) fn condition(&self) -> Condition {
        *self.switch.condition.lock().unwrap()
    }
}

/// One direction of one connection.
struct Way {
    switch: Arc<Switch>,
    is_deaf: Arc<Mutex<bool>>,
    is_question: bool,
}

impl Way {
    fn start(self, mut from: TcpStream, mut to: TcpStream, delay: Duration) {
        let (sent, queue) = mpsc::channel();
        to.set_nodelay(true).unwrap();
        thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut bytes) {
                let _ = sent.send((Instant::now() + delay, bytes[..count].to_vec()));
            }
        });
        thread::spawn(move || {
            // Either end may have gone, which the other then learns.
            for (due, bytes) in queue {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                let _ = self.pass(&bytes, &mut to);
            }
            self.wait_while(Condition::Silent);
            let _ = to.shutdown(Shutdown::Write);
        });
    }

    fn pass(&self, bytes: &[u8], to: &mut TcpStream) -> std::io::Result<()> {
        self.wait_while(Condition::Silent);
        if !self.is_question {
            return if *self.is_deaf.lock().unwrap() { Ok(()) } else { to.write_all(bytes) };
        }
        let Some(commit) = bytes.windows(7).position(|it| it == b"COMMIT\0") else {
            return to.write_all(bytes);
        };
        let mut condition = self.switch.condition.lock().unwrap();
        let is_delayed = *condition == Condition::DelaysACommit;
        if is_delayed {
            *condition = Condition::HasACommit;
        } else if *condition == Condition::LosesAnAnswer {
            (*condition, *self.is_deaf.lock().unwrap()) = (Condition::Sound, true);
        }
        drop(condition);
        to.write_all(&bytes[..commit])?;
        if is_delayed {
            self.wait_while(Condition::HasACommit);
        }
        to.write_all(&bytes[commit..])
    }

    fn wait_while(&self, condition: Condition) {
        let Switch { condition: current, changed } = &*self.switch;
        drop(changed.wait_while(current.lock().unwrap(), |it| *it == condition));
    }
}
