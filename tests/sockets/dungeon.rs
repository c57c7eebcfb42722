//! The example game as a process of its own. Its rules are tested beside it, with the kit.

use runewire::testing::TestPlayer;
use runewire::testing::internals::Host;
use runewire_core::packet::combat::{DeathAnimation, WarModeRequest};
use runewire_core::packet::mobile::MobileIncoming;
use runewire_core::packet::status::{MobileStatus, StatusQuery, StatusRequest};
use runewire_core::wire::Serial;

use crate::server::{Setup, Signal};

fn attack_a_new_rat(player: &mut TestPlayer) -> Serial {
    let rat = player.say(".hunt").one::<MobileIncoming>().mobile.serial;
    player.attack(rat);
    rat
}

fn health(player: &mut TestPlayer, serial: Serial) -> u16 {
    let request = StatusRequest { kind: StatusQuery::STATUS, serial };
    player.ask(request).one::<MobileStatus>().hits
}

#[test]
fn a_wounded_rat_and_the_count_survive_a_kill() {
    let setup = Setup::new().example("dungeon");
    let mut server = setup.start();
    let mut ada = server.join("Ada");
    attack_a_new_rat(&mut ada);
    ada.until::<DeathAnimation>();

    let rat = attack_a_new_rat(&mut ada);
    ada.until_sees(|world| world.mobile(rat).is_some_and(|rat| rat.health().is_some()));
    ada.ask(WarModeRequest::default());
    let wounded = health(&mut ada, rat);
    assert!((1..100).contains(&wounded));
    // A new character enters only once it has been saved, and all that came before it.
    server.join("Bram");
    server.stop(Signal::SIGKILL);

    let server = setup.start();
    let mut ada = server.rejoin("Ada");
    assert_eq!(health(&mut ada, rat), wounded);
    assert_eq!(ada.say(".kills").messages(), ["Kills: 1"]);
}
