//! Data that the released server has just written.

use std::fs;

use runewire::testing::internals::Host;

use crate::client::BAG;
use crate::command::BINARY;
use crate::released;
use crate::server::Signal;
use crate::socket::wait_until;

#[test]
#[ignore = "run by .ci/compat"]
fn what_the_release_left_at_a_stop_or_a_kill_opens_whole() {
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let setup = released().with_staff("Ada");
        let mut server = setup.start();
        server.join("Ada").say(".add bag");
        wait_until(|| setup.saved("SELECT count(*) FROM items WHERE kind = 'bag'") == 1);
        server.stop(signal);
        let items = setup.saved("SELECT count(*) FROM items");

        let setup = setup.run_by(BINARY.into());
        let server = setup.start();
        let mut ada = server.rejoin("Ada");
        ada.find(BAG);
        assert!(ada.say(".add dagger").messages()[0].starts_with("Added"));
        assert!(setup.saved("SELECT count(*) FROM items") >= items);
    }
}

#[test]
#[ignore = "run by .ci/compat"]
fn a_log_that_the_release_left_is_not_applied_to_its_backup() {
    let (setup, backup) = (released(), released());
    let mut server = setup.start();
    drop(server.join("Ada"));
    setup.run(&["backup", backup.data().to_str().unwrap()], "").assert(true, &[]);
    drop(server.join("Bram"));
    server.stop(Signal::SIGKILL);
    fs::copy(backup.data().join("world.db"), setup.data().join("world.db")).unwrap();
    assert!(setup.run_by(BINARY.into()).refusal().contains("world.db-wal"));
}

#[test]
#[ignore = "run by .ci/compat"]
fn the_release_serves_the_copy_that_a_migration_keeps() {
    let setup = released();
    for setup in [setup.clone(), setup.clone().run_by(BINARY.into())] {
        let mut server = setup.start();
        drop(server.join("Ada"));
        assert!(server.stop(Signal::SIGTERM).success());
    }
    assert!(setup.refusal().contains("newer Runewire"));
    fs::rename(setup.data().join("world.db.format-1"), setup.data().join("world.db")).unwrap();
    setup.start().rejoin("Ada");
}
