//! Whether the conference chat window is open.

use super::{Refusal, Verdict, accept};
use crate::intent::Chat;
use crate::packet::chat::ChatText;

/// The header, then 300 UTF-16 units and a NUL.
const LONGEST_FRAME: usize = 9 + 2 * 301;

#[derive(Clone, Debug, Default)]
pub(super) struct ChatWindow {
    pub(super) is_open: bool,
}

impl ChatWindow {
    pub(super) fn receive<'b>(
        &self,
        ChatText { language, action }: ChatText<'b>,
        length: usize,
    ) -> Verdict<'b> {
        if !self.is_open {
            return Err(Refusal::ChatClosed);
        }
        if length > LONGEST_FRAME {
            return Err(Refusal::TooLong(ChatText::OPCODE));
        }
        accept(Chat { language, action })
    }
}
