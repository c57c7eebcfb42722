use runewire::testing::{Login, PASSWORD, STAFF, TestPlayer, TestShard};
use runewire_core::packet::help::HelpRequest;

use super::{join_as, spot};

/// Types in the newest gump's box, and presses the button beside a label.
fn write_and_press(player: &mut TestPlayer, text: &str, label: &str) -> Vec<String> {
    let button = player.gump().button_beside(label).unwrap();
    player.answer_gump(button, &[], &[(1, text)]).messages()
}

#[test]
fn the_help_button_offers_a_way_out_the_commands_and_a_page() {
    let shard = TestShard::standard();
    let (mut ada, mut bram, mut warden) =
        (shard.join("Ada"), shard.join("Bram"), shard.join_as_staff());
    ada.walk_to(spot(3, 0));
    ada.ask(HelpRequest {});
    ada.press(".stuck");
    assert_eq!(ada.position(), spot(0, 0));
    ada.ask(HelpRequest {});
    ada.press(".help");
    assert!(ada.gump().texts().any(|text| text.contains(".page TEXT")));

    ada.ask(HelpRequest {});
    assert_eq!(write_and_press(&mut ada, " ", ".page"), ["Write what you need in the box first."]);
    assert!(write_and_press(&mut ada, "I fell\nin a well", ".page")[0].contains("in the queue"));
    let told = ["Page 1 from Ada: I fell in a well (Say .pages to answer.)"];
    assert_eq!(warden.sync().messages(), told);
    assert!(bram.sync().messages().is_empty());
}

#[test]
fn a_page_and_its_answer_each_wait_through_a_restart() {
    let shard = TestShard::standard();
    shard.join("Ada").say(".page help");
    shard.restart();
    let mut warden = shard.join_as_staff();
    let reminder = "Pages waiting: 1. Say .pages to answer.".to_owned();
    assert!(warden.arrival().messages().contains(&reminder));
    assert!(warden.say(".answer 1 Try .stuck").messages()[0].contains("at the next login"));
    assert_eq!(warden.say(".pages").messages(), ["No pages are waiting."]);

    shard.restart();
    let answer = "Warden of the staff answers your page: Try .stuck".to_owned();
    assert!(join_as(&shard, "Ada", "Alter").arrival().messages().contains(&answer));
    assert!(!shard.rejoin("Ada").arrival().messages().contains(&answer), "it comes once");
}

#[test]
fn staff_visit_answer_and_close_pages_from_the_queue() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    ada.walk_to(spot(4, 0));
    for text in ["<a href=x>first }{ page 9", "second", "third"] {
        ada.say(&format!(".page {text}"));
    }
    warden.say(".pages");
    warden.press("first");
    assert!(warden.gump().texts().any(|text| text.ends_with("‹a href=x›first }{ page 9")));
    warden.press("Go there");
    assert_eq!(warden.position(), spot(4, 0));
    write_and_press(&mut warden, "Mended", "Answer");
    warden.say(".pages");
    warden.press("second");
    warden.press("Close page");
    let told = ["Warden of the staff answers your page: Mended", "Staff have closed your page."];
    assert_eq!(ada.sync().messages(), told);

    warden.say(".pages");
    warden.press("third");
    warden.say(".answer 3 Once");
    assert!(write_and_press(&mut warden, "Twice", "Answer")[0].contains("not in the queue"));
    assert_eq!(ada.sync().messages().len(), 1);
}

#[test]
fn the_queue_is_bounded_and_when_full_fits_an_old_client() {
    let shard = TestShard::standard();
    let page = format!(".page {}", "世".repeat(120));
    for number in 0..34 {
        let mut player = join_as(&shard, &format!("player{number}"), "Ada");
        let told: Vec<_> = (0..4).flat_map(|_| player.say(&page).messages()).collect();
        let refusal = if number < 33 { "3 pages waiting already" } else { "is full" };
        assert!(told[0].contains("in the queue") && told[3].contains(refusal), "{told:?}");
    }
    let login = Login::new(STAFF, PASSWORD).version("4.0.11.0".parse().unwrap());
    let mut warden = shard.log_in(login).unwrap();
    warden.say(".pages");
    assert_eq!(warden.gump().buttons().count(), 100);
}
