use std::time::Duration;

use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::packet::extended::{ServerCommand, ServerExtended};
use runewire_core::packet::party::{PartyRequest, PartyUpdate};
use runewire_core::packet::status::{Hits, Mana, Stamina};
use runewire_core::wire::{Direction, Serial};

use super::{hire, spot};

fn invite(leader: &mut TestPlayer, serial: Serial) -> String {
    leader.party(PartyRequest::Invite { serial }).messages().concat()
}

fn accept(guest: &mut TestPlayer, leader: &TestPlayer) -> String {
    guest.sync();
    guest.party(PartyRequest::Accept { leader: leader.serial() }).messages().concat()
}

/// The first leads.
fn party_of<const N: usize>(shard: &TestShard) -> [TestPlayer; N] {
    let mut all: [_; N] =
        std::array::from_fn(|n| shard.join(&format!("Al{}", (b'a' + n as u8) as char)));
    let (leader, guests) = all.split_first_mut().unwrap();
    for guest in guests {
        invite(leader, guest.serial());
        accept(guest, leader);
    }
    all.iter_mut().for_each(|member| _ = member.sync());
    all
}

fn members(player: &mut TestPlayer) -> Vec<Serial> {
    player.sync();
    player.world().party().members.clone()
}

fn words(heard: Heard) -> Vec<String> {
    let text = |extended: &ServerExtended<'_>| match extended.command {
        ServerCommand::Party { update: PartyUpdate::Said { text, .. } } => Some(text.to_string()),
        ServerCommand::Party { update: PartyUpdate::Told { text, .. } } => {
            Some(format!("({text})"))
        }
        _ => None,
    };
    heard.all::<ServerExtended>().iter().filter_map(text).collect()
}

#[test]
fn an_invitation_is_declined_runs_out_or_is_accepted_once() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    ada.party(PartyRequest::Invite { serial: Serial::NONE });
    ada.target(bram.serial());
    assert!(invite(&mut ada, bram.serial()).contains("already"));
    bram.party(PartyRequest::Decline { leader: ada.serial() });
    assert_eq!(ada.sync().messages(), ["Bram declines your invitation."]);
    assert_eq!(accept(&mut bram, &ada), "");

    invite(&mut ada, bram.serial());
    shard.pass(Duration::from_secs(30));
    assert_eq!(accept(&mut bram, &ada), "That invitation no longer stands.");
    invite(&mut ada, bram.serial());
    assert_eq!(accept(&mut bram, &ada), "Bram has joined the party.");
    assert_eq!([members(&mut ada), members(&mut bram)], [[ada.serial(), bram.serial()]; 2]);
}

#[test]
fn only_a_player_who_sees_the_leader_can_be_invited() {
    let shard = TestShard::standard();
    let (mut ada, mut far, bram) = (shard.join("Ada"), shard.join("Far"), shard.join("Bram"));
    far.run(Direction::SOUTH, 19);
    let rat = hire(&shard, "rat", spot(1, 0));
    shard.act(|cx| _ = cx.change_mobile(ada.serial(), |ada| ada.is_hidden = true));
    for serial in [rat, far.serial(), bram.serial(), ada.serial(), ada.backpack(), Serial(999)] {
        assert!(invite(&mut ada, serial).contains("only another player"), "{serial}");
    }
}

#[test]
fn a_party_has_ten_places_however_many_were_invited() {
    let shard = TestShard::standard();
    let mut party = party_of::<9>(&shard);
    let (mut tenth, mut extra) = (shard.join("Tenth"), shard.join("Extra"));
    assert!(invite(&mut party[1], tenth.serial()).contains("leader"));
    assert!(invite(&mut tenth, party[1].serial()).contains("two parties"));
    invite(&mut party[0], tenth.serial());
    invite(&mut party[0], extra.serial());
    accept(&mut tenth, &party[0]);
    assert_eq!(accept(&mut extra, &party[0]), "The party is full.");
    assert_eq!(members(&mut party[0]).len(), 10);
}

#[test]
fn members_leave_and_the_leader_alone_removes_others() {
    let shard = TestShard::standard();
    let [mut ada, mut bram, mut cleo, mut dov] = party_of(&shard);
    let refusal = bram.party(PartyRequest::Remove { serial: cleo.serial() }).messages();
    assert_eq!(refusal, ["Only a party's leader can remove others."]);
    ada.party(PartyRequest::Remove { serial: cleo.serial() });
    dov.party(PartyRequest::Remove { serial: dov.serial() });
    assert_eq!(members(&mut bram), [ada.serial(), bram.serial()]);
    bram.party(PartyRequest::Remove { serial: bram.serial() });
    for player in [&mut ada, &mut bram, &mut cleo, &mut dov] {
        assert_eq!(members(player), []);
    }
}

#[test]
fn the_leaders_logout_ends_the_party_and_its_invitations() {
    let shard = TestShard::standard();
    let [mut ada, mut bram, mut cleo] = party_of(&shard);
    let (mut dov, leader) = (shard.join("Dov"), ada.serial());
    invite(&mut ada, dov.serial());
    drop(ada);
    dov.party(PartyRequest::Accept { leader });
    assert_eq!([members(&mut bram), members(&mut cleo), members(&mut dov)], [[]; 3]);
    assert_eq!(invite(&mut bram, cleo.serial()), "You have invited Alc.");
}

#[test]
fn messages_reach_members_at_any_distance_and_nobody_else() {
    let shard = TestShard::standard();
    let ([mut ada, mut bram, mut cleo], mut dov) = (party_of(&shard), shard.join("Dov"));
    bram.run(Direction::SOUTH, 30);
    assert_eq!(words(ada.party(PartyRequest::Say { text: "to\nall".into() })), ["to all"]);
    for serial in [bram.serial(), dov.serial()] {
        ada.party(PartyRequest::Tell { serial, text: "psst".into() });
    }
    assert_eq!(words(bram.sync()), ["to all", "(psst)"]);
    assert_eq!((words(cleo.sync()).len(), words(dov.sync()).len()), (1, 0));
    let heard = dov.party(PartyRequest::Say { text: "hello".into() });
    assert_eq!(heard.messages(), ["You are not in a party."]);
}

#[test]
pub(crate) fn members_see_all_three_bars_and_others_only_hits() {
    let shard = TestShard::standard();
    let ([ada, mut bram], mut cleo) = (party_of(&shard), shard.join("Cleo"));
    bram.run(Direction::SOUTH, 30);
    cleo.sync();
    shard.act(|cx| {
        _ = cx.change_mobile(ada.serial(), |ada| {
            ada.hits.set_max(200);
            ada.hits.set(50);
            ada.mana.set(0);
        })
    });
    let (member, other) = (bram.sync(), cleo.sync());
    let bars = (member.one::<Hits>(), member.one::<Mana>(), member.one::<Stamina>());
    assert_eq!((bars.0.current, bars.1.current, bars.2.current), (25, 0, 100));
    assert_eq!((other.has::<Hits>(), other.has::<Mana>()), (true, false));
}
