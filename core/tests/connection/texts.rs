//! Profiles and prompts.

use runewire_core::packet::help::{ProfileAction, ProfileRequest};
use runewire_core::packet::prompt::*;
use runewire_core::wire::Serial;

use crate::link::*;

const BRAM: Serial = Serial(8);

fn save(serial: Serial, text: &str) -> ProfileRequest<'_> {
    ProfileRequest { action: ProfileAction::Save { serial, text: text.into() } }
}

#[test]
fn any_profile_is_read_and_only_ones_own_is_written() {
    let mut link = Link::in_world();
    let read = ProfileRequest { action: ProfileAction::Read { serial: BRAM } };
    assert_eq!(asks!(link, read => ReadProfile).mobile, BRAM);
    assert!(link.ignores(save(BRAM, "a fool")));

    let longest = "\u{1F5E1}".repeat(255) + "!";
    assert_eq!(asks!(link, save(PLAYER, &longest) => WriteProfile).text, longest.as_str());
    assert_eq!(asks!(link, save(PLAYER, &(longest + "!")) => OverlongText).limit, 511);
}

#[test]
fn the_last_prompt_is_answered_once_in_either_form() {
    let (mut link, serial, prompt) = (Link::in_world(), PLAYER, PromptId(5));
    let (accepted, text, long) = (true, "Yew".into(), "x".repeat(129));
    let wide = UnicodePromptReply { serial, prompt, accepted, text, ..Default::default() };
    let narrow = AsciiPromptReply { serial, prompt, accepted: false, text };

    link.tell(UnicodePrompt { serial, prompt, ..Default::default() });
    assert!(link.ignores(UnicodePromptReply { prompt: PromptId(6), ..wide }));
    assert_eq!(asks!(link, wide => AnswerPrompt).text, Some(text));
    assert!(link.ignores(wide) && link.ignores(narrow));

    link.tell(AsciiPrompt { serial, prompt, ..Default::default() });
    assert_eq!(asks!(link.clone(), narrow => AnswerPrompt).text, None);
    let overlong = UnicodePromptReply { text: long[..].into(), ..wide };
    assert_eq!(asks!(link, overlong => OverlongText).limit, 128);
}

#[test]
fn a_text_dialog_is_answered_once() {
    let (mut link, serial, text) = (Link::in_world(), PLAYER, "12".into());
    let reply = TextEntryReply { serial, parent: 1, button: 2, accepted: true, text };
    link.tell(TextEntry { serial, parent: 1, button: 2, ..Default::default() });
    assert!(link.ignores(TextEntryReply { button: 3, ..reply }));
    assert_eq!(asks!(link, reply => AnswerTextEntry).text, Some(text));
    assert!(link.ignores(reply));
}
