use std::env;
use std::hash::Hasher;

use super::Tally;
use super::run::Scenario;

fn setting(name: &str) -> Option<u64> {
    let text = env::var(format!("RUNEWIRE_SIM_{name}")).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("RUNEWIRE_SIM_{name} must be a whole number")))
}

#[test]
fn every_promise_holds() {
    let settings @ [first, runs, steps] = ["SEED", "RUNS", "STEPS"].map(setting);
    let (first, runs, steps) = (first.unwrap_or(1), runs.unwrap_or(3), steps.unwrap_or(5000));
    let mut tally = Tally::default();
    let seeds = (0..runs).map(|run| first.wrapping_add(run));
    let failures = seeds.filter_map(|seed| Scenario::new(seed, steps).run(&mut tally).err());
    // Each as it is found, since a long batch takes minutes.
    let failed = failures.take(10).inspect(|failure| println!("{failure}")).count();
    assert_eq!(failed, 0, "runs failed");
    println!("{runs} runs of {steps} steps compared {} views; {:#?}", tally.views, tally.events);

    // A batch that reached none of these would prove little.
    if settings == [None; 3] {
        assert!(tally.views > 1000);
        let faults = ["crash", "shutdown", "failed save", "container full", "unasked reply"];
        let flows = ["WornItem", "BookPages", "BoardReply", "DyeWindow", "CharacterListUpdate"];
        let game = ["purchase", "sale", "trade", "deposit", "withdrawal", "DeathAnimation"];
        for event in faults.into_iter().chain(flows).chain(game) {
            assert!(tally.events.get(event) > Some(&0), "the batch had no {event}");
        }
    }
}

#[test]
fn a_seed_decides_every_byte() {
    let [first, again, other] = [7, 7, 8].map(|seed| {
        let mut tally = Tally::default();
        Scenario::new(seed, 1500).run(&mut tally).unwrap_or_else(|failure| panic!("{failure}"));
        tally.bytes.finish()
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
}
