//! Slow work, done off the packet thread. Each result comes back as an input to the shard.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::task::Waker;
use std::{io, thread};

use crate::Context;

/// What to do on the packet thread once a job is done.
pub(crate) type Completion = Box<dyn FnOnce(&mut Context<'_>) + Send>;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Where finished jobs wait for the packet thread.
#[derive(Clone, Default)]
pub(crate) struct Mailbox(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    completions: VecDeque<Completion>,
    waker: Option<Waker>,
}

impl Mailbox {
    /// The oldest completion. If there is none, `waker` is woken by the next.
    pub(crate) fn take(&self, waker: &Waker) -> Option<Completion> {
        let mut mail = self.lock();
        match &mut mail.waker {
            Some(known) => known.clone_from(waker),
            None => mail.waker = Some(waker.clone()),
        }
        mail.completions.pop_front()
    }

    fn post(&self, completion: Completion) -> Option<Waker> {
        let mut mail = self.lock();
        mail.completions.push_back(completion);
        mail.waker.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Mail> {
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
pub(crate) struct Worker<S> {
    runner: Runner<S>,
    mailbox: Mailbox,
}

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
    pub(crate) fn start(
        name: &str,
        mut state: S,
        threading: Threading,
        mailbox: &Mailbox,
    ) -> io::Result<Self> {
        let runner = match threading {
            Threading::Inline => Runner::Inline(state),
            Threading::Threads => {
                let (jobs, queue) = mpsc::channel::<Job<S>>();
                let work = move || queue.into_iter().for_each(|job| job(&mut state));
                let thread = thread::Builder::new().name(name.into()).spawn(work)?;
                Runner::Thread { jobs, _joined_after_jobs_close: JoinOnDrop(Some(thread)) }
            }
        };
        Ok(Self { runner, mailbox: mailbox.clone() })
    }

    /// Runs `job` on the worker, then `done` on the packet thread.
    pub(crate) fn run<R: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut S) -> R + Send + 'static,
        done: impl FnOnce(&mut Context<'_>, R) + Send + 'static,
    ) {
        let mailbox = self.mailbox.clone();
        let job = move |state: &mut S| {
            let result = job(state);
            mailbox.post(Box::new(move |cx| done(cx, result)))
        };
        match &mut self.runner {
            // The shard empties its mailbox before it waits, so there is nobody to wake.
            Runner::Inline(state) => drop(job(state)),
            Runner::Thread { jobs, .. } => {
                let job =
                    Box::new(move |state: &mut S| job(state).into_iter().for_each(Waker::wake));
                if jobs.send(job).is_err() {
                    tracing::error!("a worker thread has died; restart the server");
                }
            }
        }
    }
}
