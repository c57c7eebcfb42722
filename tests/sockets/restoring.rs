//! Going back to a backup, by the command and by hand.

use std::fs;
use std::path::Path;

use runewire::testing::PASSWORD;
use runewire::testing::internals::Host;
use runewire_core::packet::character::CharacterList;

use crate::client::Visitor;
use crate::server::{Server, Setup, Signal};

const CHARACTERS: &str = "SELECT count(*) FROM mobiles WHERE kind IS NULL";

/// A shard that was killed with Ada and Bram in it, and a backup that holds only Ada.
fn killed_with_a_backup() -> (Setup, Setup) {
    let (mut server, backup) = (Server::start(), Setup::new());
    drop(server.join("Ada"));
    server.setup.run(&["backup", text(&backup.data())], "").assert(true, &[]);
    drop(server.join("Bram"));
    server.stop(Signal::SIGKILL);
    (server.setup.clone(), backup)
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_log_left_by_a_kill_is_never_applied_to_another_database() {
    let (setup, backup) = killed_with_a_backup();
    let (world, log) = (setup.data().join("world.db"), setup.data().join("world.db-wal"));
    let logged = fs::read(&log).unwrap();

    fs::remove_file(&world).unwrap();
    assert!(setup.refusal().contains("world.db-wal was left by a different world.db"));
    assert!(!world.exists());
    for file in ["world.db", "accounts.db"] {
        fs::copy(backup.data().join(file), setup.data().join(file)).unwrap();
    }
    assert!(setup.refusal().contains("move the log away"));
    setup.run(&["account", "list"], "").assert(false, &["accounts.db-wal"]);
    assert!(fs::read(&log).unwrap() == logged);

    fs::remove_file(log).and(fs::remove_file(setup.data().join("accounts.db-wal"))).unwrap();
    setup.start().rejoin("Ada");
    assert_eq!(setup.saved(CHARACTERS), 1);
}

#[test]
fn restore_keeps_what_it_replaces_and_can_be_undone() {
    let (setup, backup) = killed_with_a_backup();
    let kept = setup.data().join("replaced-1");
    setup.run(&["restore", text(&backup.data())], "").assert(true, &[text(&kept)]);
    let server = setup.start();
    server.rejoin("Ada");
    assert_eq!(setup.saved(CHARACTERS), 1);
    setup.run(&["restore", text(&kept)], "").assert(false, &["another server"]);
    drop(server);

    setup.run(&["restore", text(&kept)], "").assert(true, &["replaced-2"]);
    setup.start().rejoin("Bram");
}

#[test]
fn restore_refuses_a_bad_backup_and_mends_a_bad_folder() {
    let (setup, backup) = killed_with_a_backup();
    let restore = |from: &Path| setup.run(&["restore", text(from)], "");
    restore(&setup.data()).assert(false, &["the data folder itself"]);
    restore(setup.folder()).assert(false, &["no Runewire data"]);
    let damaged = Setup::new().with_staff("Ada");
    fs::write(damaged.data().join("world.db"), "not a database").unwrap();
    restore(&damaged.data()).assert(false, &["damaged"]);
    assert_eq!(setup.saved(CHARACTERS), 2);

    fs::write(damaged.data().join("restore.unfinished"), "").unwrap();
    assert!(damaged.refusal().contains("a restore did not finish"));
    for target in [damaged, Setup::new()] {
        target.run(&["restore", text(&backup.data())], "").assert(true, &[]);
        target.start().rejoin("Ada");
    }
}

#[test]
fn after_older_accounts_are_restored_a_newcomer_gets_nobodys_characters() {
    for is_added_by_command in [false, true] {
        let (setup, older) = (Setup::new().with_staff("Ada"), Setup::new());
        assert!(setup.run(&["backup", text(&older.data())], "").succeeded);
        let mut server = setup.start();
        drop(server.join("Bram"));
        server.stop(Signal::SIGTERM);
        fs::copy(older.data().join("accounts.db"), setup.data().join("accounts.db")).unwrap();

        if is_added_by_command {
            setup.run(&["account", "add", "Cora"], PASSWORD).assert(true, &[]);
        }
        let server = setup.start();
        if !is_added_by_command {
            server.wait_for_log("older than the world");
        }
        let newcomer = Visitor::named("Cora").lobby(&server);
        assert!(
            newcomer
                .arrival()
                .one::<CharacterList>()
                .characters
                .iter()
                .all(|slot| slot.name.is_empty())
        );
    }
}

#[cfg(unix)]
#[test]
fn a_backup_to_a_full_disk_blames_the_copy_and_can_be_tried_again() {
    use crate::command::{BINARY, Ran};

    let (mut server, backup) = (Server::start(), Setup::new());
    drop(server.join("Ada"));
    // With the signal ignored, a limit on file size fails writes as a full disk does.
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 20; exec \"$@\"", "sh", BINARY, "backup"]);
    limited.arg(backup.data()).arg("--data").arg(server.setup.data());
    let message = Ran::of(&mut limited, &[]).complaint();
    assert!(message.contains(text(&backup.data())), "{message}");
    assert!(!message.contains(text(&server.setup.data())), "{message}");
    assert_eq!(fs::read_dir(backup.data()).unwrap().count(), 0);

    fs::write(backup.data().join("world.db.partial"), "left by a kill").unwrap();
    server.setup.run(&["backup", text(&backup.data())], "").assert(true, &[]);
    server.stop(Signal::SIGTERM);
    backup.start().rejoin("Ada");
}
