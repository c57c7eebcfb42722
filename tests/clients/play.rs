use runewire_core::packet::ClientPacket;
use runewire_core::packet::character::{City, Popup, PopupMessage};
use runewire_core::packet::gump::Gump;
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::packet::speech::{SpeechKind, UnicodeMessage};
use runewire_core::wire::{Point, Serial, Text};

use crate::server::{Server, closed_port};
use crate::terminal::Terminal;
use crate::{mock, run};

const ADA: &str = "--account ada --password s3cret";
const SPEECH: u8 = 0xAD;
const BACKSPACE: &str = "\x7f";
const CTRL_C: &str = "\x03";
const ESCAPE: &str = "\x1b";
const RIGHT: &str = "\x1b[C";
const PAGE_UP: &str = "\x1b[5~";

/// Whether `text` is in the list of nearby things, and whether it is in the backpack.
fn lists(screen: &str, text: &str) -> (bool, bool) {
    let (backpack, nearby) = screen.split_once("Nearby").unwrap_or_default();
    (nearby.contains(text), backpack.contains(text))
}

#[test]
fn two_newcomers_meet_talk_and_pass_gold() {
    let server = Server::start();
    let mut ada = Terminal::play(server.address, "");
    ada.sees("Account:").press("ada\r").sees("Password:").press("s3cret\r");
    ada.sees("Ada at 633, 858").sees("dagger");
    let mut bob =
        Terminal::play(server.address, "--account bob7 --password x --client-version 5.0.2b");
    bob.sees("@ Ada");
    ada.sees("@ Bob").press("Hail, café!\r").sees("Ada: Hail, café!");
    bob.sees("Ada: Hail, café!");

    ada.press("\td").until(|screen| lists(screen, "gold") == (true, false));
    bob.until(|screen| lists(screen, "gold").0).press("\t\t\x1b[Bp");
    bob.until(|screen| screen.replace(',', "").contains("2000 gold"));
    ada.until(|screen| !screen.contains("gold"));

    ada.press("\t\t").press(RIGHT).sees("Ada at 634, 858").press(PAGE_UP).sees("Ada at 635, 857");
    assert!(ada.press(CTRL_C).ends_restored());
    bob.until(|screen| !screen.contains("@ Ada"));
}

#[test]
fn the_help_gump_is_shown_and_closed() {
    let server = Server::start();
    let mut ada = Terminal::play(server.address, &format!("{ADA} --character Jaana --encrypt"));
    ada.sees("Jaana at").press(".help\r").sees(".where").press(ESCAPE).sees("Jaana at");
}

#[test]
fn others_text_cannot_steer_the_terminal() {
    const HOSTILE: Text<'_> = Text::new("\x1b]0;x\x07\u{9b}\u{202E}");
    let server = mock::serve(|peer, packet| match packet {
        ClientPacket::UnicodeSpeech(speech) if speech.text == "gump" => {
            let layout = "{ text 0 0 0 0 }".into();
            peer.send(Gump { layout, lines: (&[HOSTILE]).into(), ..Default::default() });
        }
        ClientPacket::UnicodeSpeech(_) => {
            let serial = Serial(2);
            peer.send(MobileMoving { serial, at: Point::new(102, 100, 0), ..Default::default() });
            for kind in [SpeechKind::LABEL, SpeechKind::SAY] {
                peer.send(UnicodeMessage {
                    serial,
                    kind,
                    name: HOSTILE,
                    text: HOSTILE,
                    ..Default::default()
                });
            }
        }
        _ => peer.answer(packet),
    });
    let mut ada = Terminal::play(server, ADA);
    ada.sees("Iolo at").press("hi\r").sees("@ ?]0;x???").sees(": ?]0;x???");
    ada.press("gump\r").sees("Esc closes").sees("│ ?]0;x???  ");
    let written = String::from_utf8_lossy(&ada.written);
    assert!(!written.contains("\x1b]") && !written.contains(['\x07', '\u{9b}', '\u{202E}']));
}

#[test]
fn it_says_when_the_server_goes_away_and_why() {
    let server = mock::except(SPEECH, |peer| {
        peer.send(UnicodeMessage { text: "Back at noon".into(), ..Default::default() });
        peer.hang_up();
    });
    let mut ada = Terminal::play(server, ADA);
    assert!(!ada.sees("Iolo at").press("hi\r").ends_restored());
    ada.sees("the server closed the connection").sees("Back at noon");
}

#[cfg(unix)]
#[test]
fn a_signal_restores_the_terminal() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    for signal in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP] {
        let mut ada = Terminal::play(mock::serve(mock::Peer::answer), ADA);
        let pid = ada.sees("Iolo at").child.process_id().unwrap();
        kill(Pid::from_raw(pid.cast_signed()), signal).unwrap();
        assert!(!ada.ends_restored());
    }
}

#[test]
fn a_tiny_window_is_no_trouble() {
    let mut ada = Terminal::play(mock::except(SPEECH, mock::Peer::hang_up), ADA);
    ada.sees("Iolo at").resize(2, 9);
    ada.press("xyz").until(|screen| screen.contains("xyz") && !screen.contains("Iolo"));
    assert!(ada.press(CTRL_C).ends_restored());
}

#[test]
fn a_key_pressed_as_the_window_is_resized_is_not_lost() {
    let mut ada = Terminal::play(mock::serve(mock::Peer::answer), ADA);
    ada.sees("Iolo at");
    // It takes both at one instant, so one try proves nothing.
    for (round, letter) in (0..300).zip(('a'..='z').cycle()) {
        ada.resize(36, 99 + round % 2);
        ada.press(&format!("{BACKSPACE}{letter}")).sees(&format!("Say: {letter}"));
    }
}

#[test]
fn it_asks_which_character_and_for_a_name_that_is_free() {
    let server = mock::serve(|peer, packet| match packet {
        ClientPacket::GameLogin(_) => {
            peer.list_characters(&["Iolo".into(), "".into(), "Dupre".into()], &[City::default()]);
        }
        ClientPacket::CreateCharacter(_) => {
            peer.send(PopupMessage { reason: Popup::CHARACTER_EXISTS })
        }
        ClientPacket::PlayCharacter(chosen) if chosen.slot != 2 => peer.hang_up(),
        _ => peer.answer(packet),
    });
    let mut chooser = Terminal::play(server, ADA);
    chooser
        .sees("Character number:")
        .press("3\r")
        .sees("numbers above")
        .press("2\r")
        .sees("Dupre at");
    let mut namer = Terminal::play(server, &format!("{ADA} --character Shamino"));
    namer.sees("exists already").press("Dupre\r").sees("Dupre at");
}

#[test]
fn without_a_terminal_it_says_so() {
    let (_held, nowhere) = closed_port();
    run("play", nowhere, ADA, "").assert(false, &["needs a terminal"]);
}
