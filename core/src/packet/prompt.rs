//! Asking the player for a line of text.

use super::prelude::*;

packets! {
    Server 0xC2 variable "Asks for a line of text, in any script."
    pub struct UnicodePrompt<'a> {
        /// What the reply must repeat.
        pub serial: Serial,
        /// This too.
        pub prompt: PromptId,
        /// Zero from the servers seen.
        pub kind: u32 as OrDefault,
        /// Empty from the servers seen.
        pub language: Text<'a> as OrDefault<Language>,
        /// Empty from the servers seen, which ask their question as speech.
        pub text: Text<'a> as Terminated<WideLe>,
    }

    Client 0xC2 variable "Answers a prompt, in any script."
    pub struct UnicodePromptReply<'a> {
        /// The serial from the prompt.
        pub serial: Serial,
        /// The id from the prompt.
        pub prompt: PromptId,
        /// False if the player pressed Escape.
        pub accepted: bool as u32,
        /// The player's language.
        pub language: Text<'a> as Language = Text::new("ENU"),
        /// The answer.
        pub text: Text<'a> as Terminated<WideLe, 0>,
    }

    Server 0x9A variable "Asks for a line of text, in Windows-1252."
    pub struct AsciiPrompt<'a> {
        /// What the reply must repeat.
        pub serial: Serial,
        /// This too.
        pub prompt: PromptId,
        /// Zero from the servers seen.
        pub kind: u32 as OrDefault,
        /// Usually empty.
        pub text: Text<'a> as Terminated<Narrow>,
    }

    Client 0x9A variable "Answers a prompt, in Windows-1252."
    pub struct AsciiPromptReply<'a> {
        /// The serial from the prompt.
        pub serial: Serial,
        /// The id from the prompt.
        pub prompt: PromptId,
        /// False if the player pressed Escape.
        pub accepted: bool as u32,
        /// The answer.
        pub text: Text<'a> as Terminated<Narrow>,
    }

    Server 0xAB variable "Opens a dialog with one text field."
    pub struct TextEntry<'a> {
        /// What the reply must repeat.
        pub serial: Serial,
        /// This too.
        pub parent: u8,
        /// And this.
        pub button: u8,
        /// The question.
        pub text: Text<'a> as Prefixed<u16, Narrow, 1>,
        /// Whether the dialog can be cancelled.
        pub can_cancel: bool,
        /// 1 for any text, 2 for a number.
        pub style: u8 = 1,
        /// The longest text, or the highest number.
        pub limit: u32,
        /// A line under the question.
        pub description: Text<'a> as Prefixed<u16, Narrow, 1>,
    }

    Client 0xAC variable "Answers a dialog with one text field."
    pub struct TextEntryReply<'a> {
        /// The serial from the dialog.
        pub serial: Serial,
        /// The parent from the dialog.
        pub parent: u8,
        /// The button from the dialog.
        pub button: u8,
        /// False if it was cancelled.
        pub accepted: bool,
        /// The answer.
        pub text: Text<'a> as Prefixed<u16, Narrow, 1>,
    }
}

codes! {
    /// With a serial, ties a reply to its prompt.
    pub struct PromptId(u32) {}
}
