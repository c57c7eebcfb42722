//! What is on disk: after crashes, failed saves, damage and backups.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use runewire::testing::TestPlayer;
use runewire::testing::internals::Host;
use runewire_core::packet::board::{BoardCommand, BoardReply, BoardRequest, BoardView};
use runewire_core::packet::book::{BookHeader, BookHeaderChange, BookPages, BookPagesChange, Page};
use runewire_core::packet::combat::WarModeRequest;
use runewire_core::packet::container::{ContainerContents, ContainerItem};
use runewire_core::packet::extended::{ClientCommand, MobileExtra, ServerCommand, ServerExtended};
use runewire_core::packet::item::{DropItem, WearItem};
use runewire_core::packet::mobile::{MobileFlags, PlayerUpdate};
use runewire_core::packet::movement::ResyncRequest;
use runewire_core::packet::skill::{SkillLock, SkillUpdate, Skills};
use runewire_core::packet::status::{Lock, MobileStatus, Skill, Stat, StatusQuery, StatusRequest};
use runewire_core::packet::target::{DyeReply, TargetReply, TargetRequest};
use runewire_core::wire::{Direction, Hue, Layer, Point, Serial, Text};

use crate::client::{BAG, BOARD, BOOK, DAGGER, GOLD, TUB, Visitor};
use crate::server::{Server, Setup, Signal};
use crate::socket::wait_until;

on_both_runtimes!(after_kill_9_in_mid_drag_gold_exists_once_and_serials_are_new);

impl Setup {
    pub(crate) fn wait_until_saved_at_x(&self, name: &str, x: u16) {
        let query = format!("SELECT x FROM mobiles WHERE name = '{name}'");
        wait_until(|| self.saved(&query) == i64::from(x));
    }
}

fn after_kill_9_in_mid_drag_gold_exists_once_and_serials_are_new(setup: Setup) {
    let mut server = setup.start();
    let mut ada = server.join("Ada");
    let gold = ada.find(GOLD);
    let pile = ada.lift(gold, 100).one::<ContainerItem>().serial;
    ada.ask(DropItem { item: gold, at: ada.position(), ..DropItem::default() });
    let rest = ada.lift(pile, 200).one::<ContainerItem>().serial;
    wait_until(|| setup.saved("SELECT count(*) FROM items WHERE kind = 'gold'") == 3);
    ada.ask(DropItem { item: pile, into: ada.backpack(), ..DropItem::default() });
    let last_seen = ada.lift(rest, 300).one::<ContainerItem>().serial;
    server.stop(Signal::SIGKILL);

    let server = setup.start();
    let mut ada = server.rejoin("Ada");
    let gold = ada.find(GOLD);
    assert_eq!(
        ada.world()
            .items()
            .filter(|item| item.graphic() == GOLD)
            .map(|pile| pile.amount())
            .sum::<u16>(),
        1000
    );
    assert!(ada.lift(gold, 1).one::<ContainerItem>().serial > last_seen);
}

/// Changes one of everything that is saved.
fn play(server: &Server) -> TestPlayer {
    let mut ada = Visitor::named("Ada").create(server);
    ada.say(".add bag");
    ada.say(".bar yellow");
    let (bag, gold, dagger, book, tub) =
        (ada.find(BAG), ada.find(GOLD), ada.find(DAGGER), ada.find(BOOK), ada.find(TUB));
    let cursor = ada.double_click(tub).one::<TargetRequest>().cursor;
    ada.send(TargetReply { cursor, serial: bag, ..TargetReply::default() });
    ada.send(DyeReply { serial: bag, hue: Hue(443), ..DyeReply::default() });
    ada.lift(gold, 250);
    ada.send(DropItem { item: gold, into: bag, at: Point::new(50, 70, 0), slot: 0 });
    ada.drag_to_ground(bag, ada.position());
    ada.lift(dagger, 1);
    ada.send(WearItem { item: dagger, layer: Layer::ONE_HANDED, mobile: ada.serial() });

    let (board, lines) = (ada.find_on_ground(BOARD), ["Grüße", "", "世界"].map(Text::new));
    ada.send(BookHeaderChange {
        serial: book,
        title: "Записки".into(),
        author: "Ada".into(),
        ..Default::default()
    });
    ada.send(BookPagesChange {
        serial: book,
        pages: (&[Page { number: 2, lines: Some(lines[..].into()) }]).into(),
    });
    let post = |parent| BoardRequest {
        command: BoardCommand::Post {
            board,
            parent,
            subject: "Коза".into(),
            lines: lines[..].into(),
        },
    };
    ada.sync();
    let first = ada.ask(post(Serial::NONE)).one::<ContainerItem>().serial;
    ada.send(post(first));

    ada.send(SkillLock { skill: Skill(1), lock: Lock::DOWN });
    ada.send(ClientCommand::StatLock { stat: Stat::INTELLIGENCE, lock: Lock::LOCKED });
    ada.send(WarModeRequest { war_mode: true, ..WarModeRequest::default() });
    ada.run(Direction::EAST, 1);
    ada
}

/// Finds all that [`play`] left.
pub(crate) fn assert_whole(server: &Server) {
    let mut ada = server.rejoin("Ada");
    assert_eq!(
        (ada.position(), ada.connection().facing()),
        (Point::new(1497, 1628, 10), Direction::EAST)
    );
    assert!(
        ada.ask(ResyncRequest::default())
            .one::<PlayerUpdate>()
            .flags
            .contains(MobileFlags::WAR_MODE | MobileFlags::INVULNERABLE)
    );
    let (bag, book, board) = (ada.find_on_ground(BAG), ada.find(BOOK), ada.find_on_ground(BOARD));
    let in_bag = ada
        .double_click(bag)
        .one::<ContainerContents>()
        .items
        .iter()
        .map(|it| (it.amount, it.x, it.y))
        .collect::<Vec<_>>();
    assert_eq!((ada.item(bag).hue(), in_bag), (Hue(443), vec![(250, 50, 70)]));
    assert!(ada.world().contents(ada.serial()).any(|it| it.graphic() == DAGGER));

    let heard = ada.double_click(book);
    assert_eq!(
        (heard.one::<BookHeader>().title, heard.one::<BookHeader>().page_count),
        ("Записки".into(), 20)
    );
    assert!(
        heard
            .one::<BookPages>()
            .pages
            .iter()
            .nth(1)
            .unwrap()
            .lines
            .unwrap()
            .iter()
            .eq(["Grüße", "", "世界"])
    );
    let posts: Vec<_> = ada
        .double_click(board)
        .one::<ContainerContents>()
        .items
        .iter()
        .map(|it| it.serial)
        .collect();
    let heard =
        ada.ask(BoardRequest { command: BoardCommand::Summarize { board, post: posts[1] } });
    assert!(
        matches!(heard.one::<BoardReply>().view, BoardView::Summary { parent, subject, .. } if parent == posts[0] && subject == "Коза")
    );
    let heard = ada.ask(BoardRequest { command: BoardCommand::Read { board, post: posts[0] } });
    assert!(
        matches!(heard.one::<BoardReply>().view, BoardView::Post { lines, .. } if lines.iter().eq(["Grüße", "", "世界"]))
    );

    ada.send(StatusRequest { kind: StatusQuery::SKILLS, serial: ada.serial() });
    let heard = ada.ask(StatusRequest { kind: StatusQuery::STATUS, serial: ada.serial() });
    let SkillUpdate::All { skills } = heard.one::<Skills>().update else { panic!("no skills") };
    assert_eq!(skills.iter().nth(1).map(|row| (row.base, row.lock)), Some((500, Lock::DOWN)));
    assert_eq!(
        heard.one::<MobileStatus>().stats.map(|stats| (stats.strength, stats.gold)),
        Some((50, 750))
    );
    let ServerCommand::MobileExtra { extra: MobileExtra::StatLocks { locks, .. } } =
        heard.one::<ServerExtended>().command
    else {
        panic!("no stat locks")
    };
    assert_eq!(locks.intelligence, Lock::LOCKED);
    assert_eq!(ada.say(".add dagger").messages(), ["Added dagger."], "still staff");
}

#[test]
fn a_backup_taken_in_play_holds_everything() {
    let britain = "[[city]]\nname = 'Britain'\nfacet = 0\nat = [1496, 1628, 10]";
    let (server, copy) = (Setup::new().config(britain).with_staff("Ada").start(), Setup::new());
    let _ada = play(&server);
    server.setup.wait_until_saved_at_x("Ada", 1497);
    let to = copy.data().to_str().unwrap().to_owned();
    assert!(server.setup.run(&["backup", &to], "").succeeded);
    assert!(server.setup.run(&["backup", &to], "").complaint().contains("not empty"));
    assert_whole(&copy.start());
}

pub(crate) fn databases(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files
        .filter(|file| file.extension().is_some_and(|it| it == "db"))
        .map(|file| (file.clone(), fs::read(file).unwrap()))
        .collect()
}

#[test]
fn damaged_and_newer_data_is_refused_and_left_untouched() {
    let sql = |sql: &'static str| {
        move |file: &Path| rusqlite::Connection::open(file).unwrap().execute_batch(sql).unwrap()
    };
    let rewrite = |change: fn(&mut Vec<u8>)| {
        move |file: &Path| {
            let mut bytes = fs::read(file).unwrap();
            change(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
    };
    let check = |file: &str, harm: &dyn Fn(&Path), expected: &str| {
        let mut server = Server::start();
        drop(server.join("Ada"));
        server.stop(Signal::SIGTERM);
        harm(&server.setup.data().join(file));
        let before = databases(&server.setup.data());
        let message = server.setup.refusal();
        assert!(message.contains(file) && message.contains(expected), "{message}");
        assert!(databases(&server.setup.data()) == before, "{message}");
    };
    check("world.db", &sql("PRAGMA user_version = 99"), "newer Runewire");
    check("accounts.db", &sql("PRAGMA user_version = 99"), "newer Runewire");
    check("world.db", &sql("UPDATE items SET parent = serial WHERE kind = 'backpack'"), "damaged");
    check("world.db", &rewrite(|bytes| bytes.fill(b'x')), "damaged");
    check("world.db", &rewrite(|bytes| bytes[4096..].fill(0xFF)), "damaged");
    check("world.db", &rewrite(|bytes| bytes.truncate(5000)), "damaged");
    check("world.db", &rewrite(|bytes| bytes.truncate(bytes.len() - 1)), "cut short");
    check("world.db", &rewrite(Vec::clear), "damaged");
    check("accounts.db", &|file| fs::remove_file(file).unwrap(), "missing");
}

#[test]
fn a_second_server_is_refused_and_the_first_plays_on() {
    let server = Server::start();
    assert!(server.setup.refusal().contains("another server is already using"));
    assert_eq!(server.join("Ada").say("hail").messages(), ["hail"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_save_is_loud_keeps_its_changes_and_is_retried() {
    use runewire_core::packet::creation::CreateCharacter;

    use crate::client::Visitor;

    // With the signal ignored, a limit on file size fails writes as a full disk does.
    let mut server = Setup::new().after_shell("trap '' XFSZ;").start();
    let pid = server.pid().cast_signed();
    let limit_files = |bytes| {
        rlimit::prlimit(pid, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None)
            .unwrap()
    };
    let (mut ada, mut lobby) = (server.join("Ada"), Visitor::named("Bram").lobby(&server));

    limit_files(0);
    ada.run(Direction::EAST, 1);
    server.wait_for_log("ERROR cannot save the world");
    lobby.send(CreateCharacter { character: Visitor::named("Bram").character() });
    assert_eq!(
        lobby.until_closed().opcodes(),
        [0x53],
        "nobody is told of a character that is not on disk"
    );
    limit_files(rlimit::INFINITY);
    server.wait_for_log("saving works again");
    assert_eq!(server.setup.saved("SELECT sum(x) FROM mobiles WHERE kind IS NULL"), 634);

    limit_files(0);
    ada.run(Direction::EAST, 1);
    assert!(!server.stop(Signal::SIGTERM).success());
    assert!(server.log().contains("could not be saved"));
}
