use runewire_core::packet::combat::WarModeRequest;
use runewire_core::packet::extended::{ClientCommand, MobileExtra, ServerCommand};
use runewire_core::packet::item::SingleClick;
use runewire_core::packet::mobile::{MobileFlags, NameRequest, PaperdollFlags};
use runewire_core::packet::skill::{SkillLock, SkillUpdate};
use runewire_core::packet::status::{
    Lock, Skill, Stat, Stats, StatusKind, StatusQuery, StatusRequest,
};
use runewire_core::packet::tooltip::TooltipRequest;
use runewire_core::wire::{Direction, Serial};

use crate::client::{Client, GOLD, Heard, Host};
use crate::items::{give, wear};
use crate::realm::Realm;

fn status(client: &mut Client, serial: Serial) -> Heard {
    client.ask(StatusRequest { kind: StatusQuery::STATUS, serial })
}

fn stats(heard: &Heard) -> Stats {
    all!(heard, MobileStatus).last().unwrap().stats.unwrap()
}

#[test]
pub(crate) fn status_follows_what_is_worn_and_carried() {
    let realm = Realm::new();
    let mut ada = realm.join("Ada");
    let me = ada.serial();
    let heard = status(&mut ada, me);
    assert_eq!(one!(heard, MobileStatus).kind, StatusKind::BONUSES);
    let start = stats(&heard);
    assert_eq!((start.strength, start.stamina, start.gold, start.weight), (50, 30, 1000, 55));

    let ring = give(&realm, &ada, "ring", 1);
    assert_eq!(stats(&ada.sync()).strength, 50);
    assert_eq!(stats(&wear(&mut ada, ring)).strength, 55);
    let gold = ada.find(GOLD);
    let poorer = stats(&ada.drag_to_ground(gold, ada.at()));
    assert_eq!((poorer.gold, poorer.weight), (0, 36));
}

#[test]
pub(crate) fn others_show_only_a_name_and_only_in_view() {
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    let heard = status(&mut ada, bram.serial());
    assert_eq!(
        (one!(heard, MobileStatus).name, one!(heard, MobileStatus).stats),
        ("Bram".into(), None)
    );
    assert_eq!(ada.ask(SingleClick { serial: bram.serial() }).messages(), ["Bram"]);
    assert_eq!(
        one!(ada.ask(NameRequest { serial: bram.serial() }), MobileName).serial,
        bram.serial()
    );
    assert_eq!(one!(ada.double_click(bram.serial()), Paperdoll).flags, PaperdollFlags::NONE);
    assert_eq!(
        one!(ada.double_click(Serial(ada.serial().0 | 1 << 31)), Paperdoll).flags,
        PaperdollFlags::CAN_LIFT
    );

    bram.run(Direction::SOUTH, 19);
    ada.sync();
    assert_eq!(status(&mut ada, bram.serial()).opcodes(), []);
    assert_eq!(ada.double_click(bram.serial()).opcodes(), []);
}

#[test]
pub(crate) fn skills_come_in_order_with_their_locks_and_no_caps() {
    let mut ada = Realm::new().join("Ada");
    for (skill, lock) in [(1, Lock::DOWN), (999, Lock::DOWN), (2, Lock(9))] {
        ada.send(SkillLock { skill: Skill(skill), lock });
    }
    let heard = ada.ask(StatusRequest { kind: StatusQuery::SKILLS, serial: ada.serial() });
    let SkillUpdate::All { skills } = one!(heard, Skills).update else {
        panic!("not the list without caps")
    };
    assert!(skills.iter().map(|row| row.skill.0).eq(0..58));
    let first: Vec<_> = skills.iter().take(3).map(|row| (row.base, row.lock)).collect();
    assert_eq!(first, [(0, Lock::UP), (500, Lock::DOWN), (0, Lock::UP)]);

    ada.send(ClientCommand::StatLock { stat: Stat::DEXTERITY, lock: Lock::LOCKED });
    let me = ada.serial();
    let heard = status(&mut ada, me);
    let ServerCommand::MobileExtra { extra: MobileExtra::StatLocks { locks, .. } } =
        one!(heard, ServerExtended).command
    else {
        panic!("no stat locks")
    };
    assert_eq!((locks.strength, locks.dexterity), (Lock::UP, Lock::LOCKED));
}

#[test]
pub(crate) fn war_mode_is_confirmed_and_shown() {
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    assert!(
        one!(ada.ask(WarModeRequest { war_mode: true, ..WarModeRequest::default() }), WarMode)
            .war_mode
    );
    assert!(one!(bram.sync(), MobileMoving).flags.contains(MobileFlags::WAR_MODE));
}

#[test]
pub(crate) fn a_tooltips_revision_changes_with_its_text() {
    let realm = Realm::new();
    let (mut bram, mut ada) = (realm.join("Bram"), realm.join("Ada"));
    let (gold, hidden) = (ada.find(GOLD), bram.find(GOLD));
    let heard = ada.ask(TooltipRequest { serials: (&[gold, hidden]).into() });
    let before = one!(heard, Tooltip);
    assert_eq!(before.properties.iter().next().unwrap().arguments, "1000 gold coins");
    assert_eq!(ada.ask(SingleClick { serial: gold }).messages(), ["1000 gold coins"]);

    realm.act(|cx| cx.set_amount(gold, 1)).unwrap();
    let announced = one!(ada.sync(), TooltipRevision).revision;
    let heard = ada.ask(ClientCommand::TooltipRequest { serial: gold });
    let after = one!(heard, Tooltip);
    assert_eq!(after.properties.iter().next().unwrap().arguments, "gold coin");
    assert!(after.revision != before.revision && announced == after.revision + 0x4000_0000);
}

#[test]
pub(crate) fn a_context_menu_is_answered_once_with_one_of_its_entries() {
    let mut ada = Realm::new().join("Ada");
    let serial = ada.serial();
    let choose = |ada: &mut Client, index| {
        ada.ask(ClientCommand::ContextMenuReply { serial, index }).opcodes()
    };
    assert_eq!(choose(&mut ada, 0), []);

    ada.ask(ClientCommand::ContextMenuRequest { serial });
    assert_eq!(choose(&mut ada, 2), []);
    let heard = ada.ask(ClientCommand::ContextMenuRequest { serial });
    let ServerCommand::ContextMenu { menu } = one!(heard, ServerExtended).command else {
        panic!("no menu")
    };
    assert_eq!(choose(&mut ada, menu.entries.iter().last().unwrap().index)[0], 0x24);
    assert_eq!(choose(&mut ada, 0), []);
}
