//! The commands for staff, and the help button.

mod adding;
mod arranging;
mod linking;
mod muting;
mod names;
mod pages;
mod policing;
mod properties;
mod spawning;

use runewire::shard::{Flow, Rules};
use runewire::testing::{Heard, Login, PASSWORD, TestPlayer, TestShard};
use runewire_core::packet::help::HelpRequest;
use runewire_core::wire::{Graphic, Point, Serial};

const DOOR: Graphic = Graphic(0x0675);
const KEY: Graphic = Graphic(0x1010);

/// The spot so far east and south of where new characters start.
fn spot(east: i16, south: i16) -> Point {
    Point::new(633u16.wrapping_add_signed(east), 858u16.wrapping_add_signed(south), 0)
}

fn join_as(shard: &TestShard, account: &str, character: &str) -> TestPlayer {
    shard.log_in(Login::new(account, PASSWORD).character(character)).unwrap()
}

/// Says a command, and points at something.
#[track_caller]
fn say_at(warden: &mut TestPlayer, command: &str, serial: Serial) -> Heard {
    warden.say(command);
    warden.target(serial)
}

#[track_caller]
fn say_over(warden: &mut TestPlayer, command: &str, corner: Point, opposite: Point) -> Heard {
    warden.say(command);
    warden.target_ground(corner);
    warden.target_ground(opposite)
}

/// Makes an item on the ground.
#[track_caller]
fn add_at(warden: &mut TestPlayer, what: &str, at: Point) -> Serial {
    warden.say(&format!(".add {what} at"));
    warden.target_ground(at);
    let there = warden.world().ground().filter(|item| item.position() == Some(at));
    there.map(|item| item.serial()).max().unwrap()
}

fn creatures(shard: &TestShard) -> Vec<Serial> {
    shard.act(|cx| cx.world().creatures().map(|creature| creature.serial).collect())
}

#[test]
fn a_player_has_none_of_the_commands() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let commands = "account answer ban goto hide link lock move mute pages props set spawn summon \
                    unban unlock unmute unspawn";
    for command in commands.split(' ') {
        let heard = ada.say(&format!(".{command} Ada"));
        assert_eq!(heard.messages(), ["There is no such command. Say .help for a list."]);
    }
}

#[test]
fn each_flow_works_without_the_other() {
    let shard = TestShard::new(|| Rules::without(&[Flow::Help]));
    let mut warden = shard.join_as_staff();
    assert!(warden.ask(HelpRequest {}).is_empty());
    assert!(warden.say(".page hello").messages()[0].contains("no such command"));
    assert_eq!(warden.say(".hide").messages(), ["Only staff can see you now."]);

    let shard = TestShard::new(|| Rules::without(&[Flow::Staff]));
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    assert!(warden.say(".hide").messages()[0].contains("no such command"));
    ada.say(".page hello");
    warden.say(".answer 1 hail");
    assert!(ada.sync().messages()[0].ends_with("hail"));
}
