use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::packet::combat::{WarMode, WarModeRequest};
use runewire_core::packet::extended::{ClientCommand, MobileExtra, ServerCommand, ServerExtended};
use runewire_core::packet::mobile::{
    MobileFlags, MobileMoving, MobileName, NameRequest, Paperdoll, PaperdollFlags,
};
use runewire_core::packet::skill::{SkillLock, SkillUpdate, Skills};
use runewire_core::packet::status::{
    Lock, MobileStatus, Skill, Stat, Stats, StatusKind, StatusQuery, StatusRequest,
};
use runewire_core::packet::tooltip::{Tooltip, TooltipRequest, TooltipRevision};
use runewire_core::wire::{Direction, Serial};

use crate::client::{GOLD, NOTHING, Visitor};
use crate::items::give;

fn status(client: &mut TestPlayer, serial: Serial) -> Heard {
    client.ask(StatusRequest { kind: StatusQuery::STATUS, serial })
}

fn stats(heard: &Heard) -> Stats {
    heard.all::<MobileStatus>().last().unwrap().stats.unwrap()
}

#[test]
pub(crate) fn status_follows_what_is_worn_and_carried() {
    let shard = TestShard::standard();
    let mut ada = Visitor::named("Ada").create(&shard);
    let me = ada.serial();
    let heard = status(&mut ada, me);
    assert_eq!(heard.one::<MobileStatus>().kind, StatusKind::BONUSES);
    let start = stats(&heard);
    assert_eq!((start.strength, start.stamina, start.gold, start.weight), (50, 30, 1000, 55));

    let ring = give(&shard, &ada, "ring", 1);
    assert_eq!(stats(&ada.sync()).strength, 50);
    assert_eq!(stats(&ada.wear(ring)).strength, 55);
    let gold = ada.find(GOLD);
    let poorer = stats(&ada.drag_to_ground(gold, ada.position()));
    assert_eq!((poorer.gold, poorer.weight), (0, 36));
}

#[test]
pub(crate) fn others_show_only_a_name_and_only_in_view() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let heard = status(&mut ada, bram.serial());
    assert_eq!(
        (heard.one::<MobileStatus>().name, heard.one::<MobileStatus>().stats),
        ("Bram".into(), None)
    );
    assert_eq!(ada.click(bram.serial()).messages(), ["Bram"]);
    assert_eq!(
        ada.ask(NameRequest { serial: bram.serial() }).one::<MobileName>().serial,
        bram.serial()
    );
    assert_eq!(ada.double_click(bram.serial()).one::<Paperdoll>().flags, PaperdollFlags::NONE);
    assert_eq!(
        ada.double_click(Serial(ada.serial().0 | 1 << 31)).one::<Paperdoll>().flags,
        PaperdollFlags::CAN_LIFT
    );

    bram.run(Direction::SOUTH, 19);
    ada.sync();
    assert_eq!(status(&mut ada, bram.serial()).opcodes(), NOTHING);
    assert_eq!(ada.double_click(bram.serial()).opcodes(), NOTHING);
}

#[test]
pub(crate) fn skills_come_in_order_with_their_locks_and_no_caps() {
    let mut ada = Visitor::named("Ada").create(&TestShard::standard());
    for (skill, lock) in [(1, Lock::DOWN), (999, Lock::DOWN), (2, Lock(9))] {
        ada.send(SkillLock { skill: Skill(skill), lock });
    }
    let heard = ada.ask(StatusRequest { kind: StatusQuery::SKILLS, serial: ada.serial() });
    let SkillUpdate::All { skills } = heard.one::<Skills>().update else {
        panic!("not the list without caps")
    };
    assert!(skills.iter().map(|row| row.skill.0).eq(0..58));
    let first: Vec<_> = skills.iter().take(3).map(|row| (row.base, row.lock)).collect();
    assert_eq!(first, [(0, Lock::UP), (500, Lock::DOWN), (0, Lock::UP)]);

    ada.send(ClientCommand::StatLock { stat: Stat::DEXTERITY, lock: Lock::LOCKED });
    let me = ada.serial();
    let heard = status(&mut ada, me);
    let ServerCommand::MobileExtra { extra: MobileExtra::StatLocks { locks, .. } } =
        heard.one::<ServerExtended>().command
    else {
        panic!("no stat locks")
    };
    assert_eq!((locks.strength, locks.dexterity), (Lock::UP, Lock::LOCKED));
}

#[test]
pub(crate) fn war_mode_is_confirmed_and_shown() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    assert!(
        ada.ask(WarModeRequest { war_mode: true, ..WarModeRequest::default() })
            .one::<WarMode>()
            .war_mode
    );
    assert!(bram.sync().one::<MobileMoving>().flags.contains(MobileFlags::WAR_MODE));
}

#[test]
pub(crate) fn a_tooltips_revision_changes_with_its_text() {
    let shard = TestShard::standard();
    let (mut bram, mut ada) = (shard.join("Bram"), shard.join("Ada"));
    let (gold, hidden) = (ada.find(GOLD), bram.find(GOLD));
    let heard = ada.ask(TooltipRequest { serials: (&[gold, hidden]).into() });
    let before = heard.one::<Tooltip>();
    assert_eq!(before.properties.iter().next().unwrap().arguments, "1000 gold coins");
    assert_eq!(ada.click(gold).messages(), ["1000 gold coins"]);

    shard.act(|cx| cx.set_amount(gold, 1)).unwrap();
    let announced = ada.sync().one::<TooltipRevision>().revision;
    let heard = ada.ask(ClientCommand::TooltipRequest { serial: gold });
    let after = heard.one::<Tooltip>();
    assert_eq!(after.properties.iter().next().unwrap().arguments, "gold coin");
    assert!(after.revision != before.revision && announced == after.revision + 0x4000_0000);
}

#[test]
pub(crate) fn a_context_menu_is_answered_once_with_one_of_its_entries() {
    let mut ada = TestShard::standard().join("Ada");
    let serial = ada.serial();
    let choose = |ada: &mut TestPlayer, index| {
        ada.ask(ClientCommand::ContextMenuReply { serial, index }).opcodes()
    };
    assert_eq!(choose(&mut ada, 0), NOTHING);

    ada.ask(ClientCommand::ContextMenuRequest { serial });
    assert_eq!(choose(&mut ada, 2), NOTHING);
    let heard = ada.ask(ClientCommand::ContextMenuRequest { serial });
    let ServerCommand::ContextMenu { menu } = heard.one::<ServerExtended>().command else {
        panic!("no menu")
    };
    assert_eq!(choose(&mut ada, menu.entries.iter().last().unwrap().index)[0], 0x24);
    assert_eq!(choose(&mut ada, 0), NOTHING);
}
