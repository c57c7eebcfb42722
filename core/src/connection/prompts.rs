//! Requests for a line of text: a prompt in the chat bar, and a dialog with one field.

use super::speech::MOST_CHARACTERS;
use super::{Verdict, accept_text};
use crate::intent::{AnswerPrompt, AnswerTextEntry};
use crate::packet::prompt::{AsciiPromptReply, PromptId, TextEntryReply, UnicodePromptReply};
use crate::wire::{Opcode, Serial, Text};

const LONGEST_ENTRY: usize = 255;

/// The last of each that was sent, until it is answered.
#[derive(Clone, Debug, Default)]
pub(super) struct Prompts {
    pub(super) prompt: Option<(Serial, PromptId)>,
    pub(super) entry: Option<(Serial, u8, u8)>,
}

impl Prompts {
    pub(super) fn unicode<'b>(&mut self, reply: UnicodePromptReply<'b>) -> Verdict<'b> {
        let UnicodePromptReply { serial, prompt, accepted, text, .. } = reply;
        self.answer(UnicodePromptReply::OPCODE, serial, prompt, accepted.then_some(text))
    }

    pub(super) fn ascii<'b>(&mut self, reply: AsciiPromptReply<'b>) -> Verdict<'b> {
        let AsciiPromptReply { serial, prompt, accepted, text } = reply;
        self.answer(AsciiPromptReply::OPCODE, serial, prompt, accepted.then_some(text))
    }

    fn answer<'b>(
        &mut self,
        opcode: Opcode,
        serial: Serial,
        prompt: PromptId,
        text: Option<Text<'b>>,
    ) -> Verdict<'b> {
        if self.prompt.take_if(|open| *open == (serial, prompt)).is_none() {
            return Ok(None);
        }
        let answer = AnswerPrompt { serial, prompt, text };
        accept_text(opcode, text.unwrap_or_default(), MOST_CHARACTERS, answer)
    }

    pub(super) fn entry<'b>(&mut self, reply: TextEntryReply<'b>) -> Verdict<'b> {
        let TextEntryReply { serial, parent, button, accepted, text } = reply;
        if self.entry.take_if(|open| *open == (serial, parent, button)).is_none() {
            return Ok(None);
        }
        let text = accepted.then_some(text);
        let answer = AnswerTextEntry { serial, parent, button, text };
        accept_text(TextEntryReply::OPCODE, text.unwrap_or_default(), LONGEST_ENTRY, answer)
    }
}
