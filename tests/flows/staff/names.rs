use runewire::testing::{STAFF, TestShard};
use runewire_core::packet::character::{DeleteCharacter, Popup, PopupMessage};
use runewire_core::packet::creation::{CreateCharacter, NewCharacter};

use super::{join_as, say_at, spot};
use crate::client::Visitor;

#[test]
fn a_shared_name_gets_a_choice_and_only_the_chosen_is_touched() {
    for command in [".kick", ".ban", ".mute", ".summon"] {
        let shard = TestShard::standard();
        let (mut first, mut second) =
            (join_as(&shard, "one", "Ada"), join_as(&shard, "two", "ADA"));
        let mut warden = shard.join_as_staff();
        let heard = warden.say(&format!("{command} ada"));
        assert!(heard.messages()[0].contains(&second.serial().to_string()));
        warden.answer_gump(0, &[], &[]);
        assert!(first.sync().messages().is_empty() && second.sync().messages().is_empty());

        warden.say(&format!("{command} ada"));
        warden.press("account two");
        let heard = match command {
            ".kick" | ".ban" => second.until_closed(),
            _ => second.sync(),
        };
        assert_eq!((heard.messages().len(), first.sync().messages().len()), (1, 0), "{command}");
    }
}

#[test]
fn the_offline_are_a_choice_for_all_but_a_kick() {
    let shard = TestShard::standard();
    join_as(&shard, "one", "Ada").walk_to(spot(3, 0));
    let (mut online, mut warden) = (join_as(&shard, "two", "Ada"), shard.join_as_staff());
    warden.say(".goto Ada");
    warden.press("offline");
    assert_eq!(warden.position(), spot(3, 0));
    assert_eq!(warden.say(".kick Ada").messages(), ["Kicked."]);
    online.until_closed();
}

#[test]
fn a_long_choice_has_pages_and_a_deleted_character_is_not_chosen() {
    let shard = TestShard::standard();
    for number in 0..12 {
        join_as(&shard, &format!("bot{number}"), "Bot");
    }
    let mut warden = shard.join_as_staff();
    warden.say(".ban bot");
    assert_eq!(warden.gump().buttons().count(), 12);
    assert_eq!(warden.gump().controls.last().unwrap().page, 2);
    Visitor::named("bot11").lobby(&shard).ask(DeleteCharacter::default());
    assert_eq!(warden.answer_gump(12, &[], &[]).messages(), ["That is not a character."]);
}

fn refusal(shard: &TestShard, name: &str) -> Popup {
    let visitor = Visitor::named("mallory");
    let mut lobby = visitor.lobby(shard);
    lobby.send(CreateCharacter {
        character: NewCharacter { name: name.into(), ..visitor.character() },
    });
    lobby.until_closed().one::<PopupMessage>().reason
}

#[test]
fn nobody_else_can_take_a_name_like_a_staff_members() {
    let shard = TestShard::standard();
    let warden = shard.join_as_staff();
    assert_eq!(refusal(&shard, STAFF), Popup::INVALID_NAME);
    drop(warden);
    shard.restart();
    for name in ["warden", "WAR DEN", "W.a-r'den", "Warden.", "Wärdén"] {
        assert_eq!(refusal(&shard, name), Popup::INVALID_NAME, "{name}");
    }
    join_as(&shard, "mallory", "Wardena");
    join_as(&shard, STAFF, "War Den");
}

#[test]
fn the_name_that_is_kept_follows_a_renaming() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let serial = warden.serial();
    say_at(&mut warden, ".set name Lord Grey", serial);
    assert_eq!(refusal(&shard, "lordgrey"), Popup::INVALID_NAME);
    join_as(&shard, "mallory", STAFF);
}
