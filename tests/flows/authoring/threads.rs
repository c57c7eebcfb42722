use std::sync::{Arc, mpsc};
use std::task::{Wake, Waker};
use std::thread;
use std::time::Duration;

use runewire::testing::TestShard;
use runewire_core::Instant;
use runewire_core::service::Service;
use runewire_shard::{Config, NotRun, Shard};

use super::recorded;

#[test]
fn a_jobs_result_comes_to_a_listener_unless_it_panics() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    shard.act(|cx| {
        cx.run_job(|| panic!("planted"), |cx, ()| cx.tell_all("never")).unwrap();
        cx.run_job(|| 6 * 7, |cx, answer| cx.tell_all(&answer.to_string())).unwrap();
        cx.tell_all("asked");
    });
    assert_eq!(ada.sync().messages(), ["asked", "42"]);
}

#[test]
fn jobs_and_actions_past_the_limit_are_refused_and_the_rest_run_in_order() {
    let shard = TestShard::standard();
    let note = |cx: &mut runewire_shard::Context<'_>, n: u16| cx.shared_mut::<Vec<_>>().push(n);
    let handle = shard.act(|cx| cx.handle());
    for _ in 0..2 {
        let jobs = shard
            .act(|cx| (0..=1024).map(|n| cx.run_job(move || n, note)).fold(Ok(()), Result::and));
        assert_eq!((jobs, recorded(&shard)), (Err(NotRun::Busy), Vec::from_iter(0..1024u16)));
        let actions = (0..=1024).try_for_each(|n| handle.act(move |cx| note(cx, n)));
        shard.pass(Duration::ZERO);
        assert_eq!((actions, recorded(&shard)), (Err(NotRun::Busy), Vec::from_iter(0..1024u16)));
    }
    shard.restart();
    assert_eq!(handle.ask(|_| ()), Err(NotRun::Stopped));
}

struct Alarm(mpsc::Sender<()>);

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        let _ = self.0.send(());
    }
}

/// On a data folder, as only there do jobs leave the packet thread.
#[test]
fn a_job_that_blocks_holds_nothing_up_and_other_threads_wake_the_shard() {
    let data = tempfile::tempdir().unwrap();
    let mut hub = Shard::builder(Config::default()).open(&data).unwrap();
    let ((release, released), (finish, finished)) = (mpsc::channel(), mpsc::channel());
    let (shard, network) = hub.parts();
    let job = move || released.recv().unwrap();
    let done = move |_: &mut runewire_shard::Context<'_>, name: String| finish.send(name).unwrap();
    shard.act(network, |cx| cx.run_job(job, done)).unwrap();

    let handle = shard.handle();
    let bridge = thread::spawn(move || {
        assert_eq!(handle.ask(|_| panic!("planted")), Err::<(), _>(NotRun::Stopped));
        release.send(handle.ask(|cx| cx.config().shard.name.clone()).unwrap()).unwrap();
    });
    let (alarm, wakes) = mpsc::channel();
    let waker = Waker::from(Arc::new(Alarm(alarm)));
    let name = loop {
        hub.poll(Instant::START, &waker);
        match finished.try_recv() {
            Ok(name) => break name,
            Err(_) => wakes.recv_timeout(Duration::from_secs(120)).expect("nothing woke the shard"),
        }
    };
    bridge.join().unwrap();
    assert_eq!(name, "Runewire");
}
