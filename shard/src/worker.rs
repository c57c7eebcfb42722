//! Slow work, done off the packet thread. Each result comes back as an input to the shard.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::task::Waker;
use std::{io, thread};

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
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where jobs run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threading {
    /// On a thread for each worker.
    Threads,
    /// At once, on the caller's thread, which makes a shard deterministic.
    Inline,
}

/// Runs jobs in order on some state that it owns.
pub(crate) struct Worker<S>(Runner<S>);

enum Runner<S> {
    Thread { jobs: mpsc::Sender<Job<S>>, _joined_after_jobs_close: JoinOnDrop },
    Inline(S),
}

struct JoinOnDrop(Option<thread::JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        // A panic on that thread has already been reported.
        let _ = self.0.take().map(thread::JoinHandle::join);
    }
}

impl<S: Send + 'static> Worker<S> {
    pub(crate) fn start(name: &str, mut state: S, threading: Threading) -> io::Result<Self> {
        Ok(Self(match threading {
            Threading::Inline => Runner::Inline(state),
            Threading::Threads => {
                let (jobs, queue) = mpsc::channel::<Job<S>>();
                let work = move || queue.into_iter().for_each(|job| job(&mut state));
                let thread = thread::Builder::new().name(name.into()).spawn(work)?;
                Runner::Thread { jobs, _joined_after_jobs_close: JoinOnDrop(Some(thread)) }
            }
        }))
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
