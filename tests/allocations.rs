//! A step and its broadcast allocate nothing, through hub and shard. This has a binary of its own
//! because counting needs the global allocator.

#[path = "support/client.rs"]
mod client;

use std::time::Duration;

use client::{DAGGER, Visitor};
use runewire::testing::TestShard;
use runewire_core::packet::world::ViewRangeRequest;
use runewire_core::wire::Direction;

#[test]
fn a_steady_state_step_and_its_broadcast_allocate_nothing() {
    let shard = TestShard::standard();
    let mut walker = shard.join("Walker");
    let visitors =
        [("Ada", "7.0.102.3", false), ("Bram", "7.0.102.3", true), ("Cora", "5.0.9.1", false)];
    let mut watchers = visitors.map(|(name, version, is_encrypted)| {
        Visitor { is_encrypted, ..Visitor::named(name).on(version) }.create(&shard)
    });
    // So that the walk takes mobiles and an item out of view and back, and crosses a sector's edge.
    let dagger = walker.find(DAGGER);
    walker.drag_to_ground(dagger, walker.position());
    walker.ask(ViewRangeRequest { range: 5 });
    watchers[0].ask(ViewRangeRequest { range: 5 });

    let mut lap = || {
        let (mut allocations, mut opcodes) = (0, Vec::new());
        for direction in [Direction::SOUTH, Direction::NORTH].into_iter().flat_map(|way| [way; 8]) {
            // Saves and ban checks allocate, twice a second and not per step. They fall due here.
            shard.loopback().leap(Duration::from_secs(5));
            let request = walker.connection().step(direction).unwrap();
            let counted = allocation_counter::measure(|| {
                walker.send(request);
                shard.pass(Duration::from_millis(25));
            });
            allocations += counted.count_total;
            opcodes.extend(
                watchers.iter_mut().chain([&mut walker]).flat_map(|client| client.sync().opcodes()),
            );
        }
        (allocations, opcodes)
    };

    assert!(lap().0 > 0, "the first lap grows buffers, which shows that the counter counts");
    let (allocations, opcodes) = lap();
    assert!([0x22, 0x77, 0x1D, 0x78, 0xF3].iter().all(|opcode| opcodes.contains(opcode)));
    assert_eq!(allocations, 0);
}
