//! `runewire world`.

use std::fs;

use runewire::testing::STAFF;
use runewire::testing::internals::Host;
use runewire_core::wire::{Graphic, Point};

use crate::client::DAGGER;
use crate::command::Ran;
use crate::server::{Setup, Signal};

const INN: &str = r#"[[fixture]]
kind = "Door"
at = [640, 860, 0]
graphic = 0x06A5
lock = { key = 7, locked = true }

[[fixture]]
id = "inn-sign"
kind = "sign"
at = [640, 861, 0]
name = "Zum grünen Baum"

[[fixture]]
kind = "teleporter"
facet = 1
at = [100, 100, 0]
destination = { facet = 0, at = [641, 862, 0] }

[spawn.Cellar]
kind = "rat"
count = 2
area = { from = [636, 862], to = [638, 864] }
"#;

impl Setup {
    fn import(&self, file: impl AsRef<[u8]>) -> Ran {
        let path = self.folder().join("inn.toml");
        fs::write(&path, file).unwrap();
        self.run(&["world", "import", path.to_str().unwrap()], "")
    }

    #[track_caller]
    pub(crate) fn export(&self, arguments: &[&str]) -> String {
        let ran = self.run(&[&["world", "export"], arguments].concat(), "");
        ran.assert(true, &[]);
        ran.stdout
    }
}

#[test]
fn an_imported_file_is_played_and_a_second_import_doubles_nothing() {
    let setup = Setup::new();
    setup.import(INN).assert(true, &["Added 4, changed 0, and found 0"]);
    let first = setup.export(&[]);
    setup.import(INN).assert(true, &["Added 0, changed 0, and found 4"]);
    setup.import(&first).assert(true, &["Added 0, changed 0"]);
    assert_eq!(setup.export(&[]), first);

    let server = setup.start();
    let mut ada = server.join("Ada");
    assert_eq!(ada.click(ada.find_on_ground(Graphic(0x0BD2))).messages(), ["Zum grünen Baum"]);
    assert_eq!(ada.world().mobiles().filter(|it| it.serial() != ada.serial()).count(), 2);
}

#[test]
fn an_edited_file_changes_what_it_made() {
    let setup = Setup::new();
    setup.import(INN).assert(true, &[]);
    let edited = INN.replace("861", "865").replace("true", "false").replace("= 2\n", "= 1\n");
    setup.import(edited).assert(true, &["Added 0, changed 3, and found 1"]);
    let now = setup.export(&[]);
    assert!(now.contains("865") && !now.contains("861") && now.contains("locked = false"), "{now}");
}

#[test]
fn what_staff_built_is_carried_to_another_world_with_its_doors_closed() {
    let setup = Setup::new().with_staff(STAFF);
    let mut server = setup.start();
    let mut warden = server.join(STAFF);
    warden.say(".go 2000 2000");
    for (kind, x) in [("door", 2002), ("dagger", 2003), ("sword", 2004)] {
        warden.say(&format!(".add {kind} at"));
        warden.target_ground(Point::new(x, 2000, 0));
    }
    warden.double_click(warden.find_on_ground(Graphic(0x0675)));
    warden.say(".lock");
    warden.target(warden.find_on_ground(DAGGER));
    warden.say(".spawn horse");
    for arguments in [&["export"][..], &["import", "--starter"]] {
        setup.run(&[&["world"], arguments].concat(), "").assert(false, &["is being served"]);
    }
    server.stop(Signal::SIGTERM);

    let area = ["--area", "2010,2010,1990,1990"];
    let file = setup.export(&area);
    assert_eq!(file.matches("[[fixture]]").count(), 2, "{file}");
    assert!(file.contains("\"door\"\nfacet = 0\nat = [2002, 2000, 0]\n\n"), "{file}");
    assert!(file.contains("dagger") && file.contains("horse") && !file.contains("banker"));
    assert_eq!(setup.export(&[area[0], area[1], "--facet", "1"]), "");

    let other = Setup::new();
    other.import(&file).assert(true, &["Added 3"]);
    assert_eq!(other.export(&area), file);
}

#[test]
fn a_faulty_file_names_its_line_and_changes_nothing() {
    let setup = Setup::new();
    setup.import("").assert(true, &["Added 0"]);
    let before = fs::read(setup.data().join("world.db")).unwrap();
    for (good, bad, line, why) in [
        ("\"sign\"", "\"sing\"", 9, "no item kind \"sing\""),
        ("\"sign\"", "\"sign", 9, "string"),
        ("name =", "naem =", 11, "unknown field `naem`"),
        ("[640, 861, 0]", "[640, 861]", 10, "length"),
        ("[640, 861, 0]", "[9000, 861, 0]", 10, "not on the map"),
        ("graphic = 0x06A5", "amount = 2", 4, "does not make one pile"),
        ("graphic = 0x06A5", "id = 'inn-sign'", 8, "has the id \"inn-sign\" too"),
        ("facet = 1", "facet = 9", 15, "no facet 9"),
        ("[641, 862, 0]", "[641, 9000, 0]", 17, "nowhere to stand"),
        ("\"rat\"", "\"bat\"", 20, "no mobile kind"),
        ("count = 2", "count = 2000", 21, "over 1000"),
        ("[638, 864]", "[638, 9000]", 22, "not on the map"),
    ] {
        let line = format!("line {line}");
        setup.import(INN.replace(good, bad)).assert(false, &["inn.toml", &line, why]);
    }
    assert!(fs::read(setup.data().join("world.db")).unwrap() == before);
    assert!(!setup.export(&[]).contains("door"));
}

#[test]
fn files_as_editors_save_them_are_read() {
    let setup = Setup::new();
    setup.import(INN).assert(true, &[]);
    let windows = format!("\u{FEFF}{}", INN.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [windows.as_bytes(), &utf16, INN.trim_end().as_bytes()] {
        setup.import(file).assert(true, &["found 4 already"]);
    }
    setup.import(windows.replace("rat", "bat")).assert(false, &["line 20"]);
    setup.import(b"# gr\xFCn").assert(false, &["save it as UTF-8"]);
}

#[test]
fn a_folder_without_a_world_is_not_exported_or_used_up() {
    let setup = Setup::new();
    setup.run(&["world", "export"], "").assert(false, &["no Runewire data"]);
    assert!(!setup.data().exists());
    setup.import(INN.replace("rat", "bat")).assert(false, &[]);
    setup.run(&["world", "export"], "").assert(false, &["no world"]);
    setup.start().stop(Signal::SIGTERM);
    assert!(setup.export(&[]).contains("banker"));
}
