//! Slow work, done off the packet thread. Each result comes back as an input to the shard.

mod priority;
#[cfg(feature = "postgres")]
mod repeating;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::task::Waker;
use std::{io, thread};

#[cfg(feature = "postgres")]
pub(crate) use repeating::Repeating;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Where results wait for the packet thread.
pub(crate) struct Mailbox<M>(Arc<Mutex<Mail<M>>>);

struct Mail<M> {
    messages: VecDeque<M>,
    waker: Option<Waker>,
}

impl<M> Default for Mailbox<M> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Mail { messages: VecDeque::new(), waker: None })))
    }
}

impl<M> Clone for Mailbox<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M> Mailbox<M> {
    /// The oldest message. If there is none, `waker` is woken by the next.
    pub(crate) fn take(&self, waker: &Waker) -> Option<M> {
        let mut mail = self.lock();
        match &mut mail.waker {
            Some(known) => known.clone_from(waker),
            None => mail.waker = Some(waker.clone()),
        }
        mail.messages.pop_front()
    }

    /// From another thread.
    pub(crate) fn post(&self, message: M) {
        let waker = {
            let mut mail = self.lock();
            mail.messages.push_back(message);
            mail.waker.clone()
        };
        waker.into_iter().for_each(Waker::wake);
    }

    /// From the packet thread, which empties its mailboxes before it waits and needs no waking.
    pub(crate) fn keep(&self, message: M) {
        self.lock().messages.push_back(message);
    }

    fn lock(&self) -> MutexGuard<'_, Mail<M>> {
        lock(&self.0)
    }
}

/// Locks what stays sound even if a thread panicked while it held the lock.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where jobs run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threading {
    /// On a thread for each worker.
    Threads,
    /// At once, on the caller's thread, which makes a shard deterministic.
    Inline,
}

/// Whether a worker gives way to the packet thread when they want the same core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Priority {
    Normal,
    Low,
}

/// Runs jobs on some state that it owns: in order, unless it has several threads.
pub(crate) struct Worker<S>(Runner<S>);

enum Runner<S> {
    Thread { jobs: mpsc::Sender<Job<S>>, _joined_after_jobs_close: Vec<JoinOnDrop> },
    Inline(S),
}

struct JoinOnDrop(Option<thread::JoinHandle<()>>);

impl JoinOnDrop {
    fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        thread::Builder::new().name(name.into()).spawn(work).map(|thread| Self(Some(thread)))
    }
}

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        // A panic on that thread has already been reported.
        let _ = self.0.take().map(thread::JoinHandle::join);
    }
}

impl<S: Send + 'static> Worker<S> {
    pub(crate) fn start(name: &str, state: S, threading: Threading) -> io::Result<Self> {
        match threading {
            Threading::Inline => Ok(Self(Runner::Inline(state))),
            Threading::Threads => Self::spawn(name, vec![state], Priority::Normal),
        }
    }

    /// Each of `count` threads gets a clone of `state`. Whichever is free takes the next job.
    pub(crate) fn start_several(
        name: &str,
        state: S,
        count: usize,
        priority: Priority,
        threading: Threading,
    ) -> io::Result<Self>
    where
        S: Clone,
    {
        match threading {
            Threading::Inline => Ok(Self(Runner::Inline(state))),
            Threading::Threads => Self::spawn(name, vec![state; count], priority),
        }
    }

    fn spawn(name: &str, states: Vec<S>, priority: Priority) -> io::Result<Self> {
        // Before the queue, so that a failure closes that first, and the threads can be joined.
        let mut threads = Vec::new();
        let (jobs, queue) = mpsc::channel::<Job<S>>();
        let queue = Arc::new(Mutex::new(queue));
        for mut state in states {
            let queue = queue.clone();
            let next = move || lock(&queue).recv().ok();
            let work = move || {
                if priority == Priority::Low {
                    priority::lower();
                }
                std::iter::from_fn(next).for_each(|job| job(&mut state));
            };
            threads.push(JoinOnDrop::spawn(name, work)?);
        }
        Ok(Self(Runner::Thread { jobs, _joined_after_jobs_close: threads }))
    }

    /// Runs `job` on the worker, and posts its result.
    pub(crate) fn run<M: Send + 'static>(
        &mut self,
        results: &Mailbox<M>,
        job: impl FnOnce(&mut S) -> M + Send + 'static,
    ) {
        match &mut self.0 {
            Runner::Inline(state) => results.keep(job(state)),
            Runner::Thread { jobs, .. } => {
                let results = results.clone();
                if jobs.send(Box::new(move |state| results.post(job(state)))).is_err() {
                    tracing::error!("a worker thread has died; restart the server");
                }
            }
        }
    }
}
