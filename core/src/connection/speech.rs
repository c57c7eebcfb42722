//! Both forms of speech, as one intent.

use super::{Refusal, Verdict, accept};
use crate::intent::Speak;
use crate::packet::Opcode;
use crate::packet::speech::{AsciiSpeech, SpeechKind, UnicodeSpeech};

pub(super) const MOST_CHARACTERS: usize = 128;
const MOST_KEYWORDS: usize = 50;

pub(super) fn receive_ascii(speech: AsciiSpeech<'_>) -> Verdict<'_> {
    let AsciiSpeech { kind, hue, font, text, .. } = speech;
    receive(
        AsciiSpeech::OPCODE,
        UnicodeSpeech { kind, hue, font, text, ..UnicodeSpeech::default() },
    )
}

pub(super) fn receive(opcode: Opcode, speech: UnicodeSpeech<'_>) -> Verdict<'_> {
    let UnicodeSpeech { kind, hue, font, language, keywords, text } = speech;
    if text.chars().nth(MOST_CHARACTERS).is_some() || keywords.len() > MOST_KEYWORDS {
        return Err(Refusal::TooLong(opcode));
    }
    if text.chars().all(char::is_whitespace) {
        return Ok(None);
    }
    let kind = match kind {
        SpeechKind::EMOTE
        | SpeechKind::WHISPER
        | SpeechKind::YELL
        | SpeechKind::SPELL
        | SpeechKind::GUILD
        | SpeechKind::ALLIANCE => kind,
        // Above all system messages and labels, with which a player could pose as the server.
        _ => SpeechKind::SAY,
    };
    accept(Speak { kind, hue: hue.clamped_to_dyes(), font, language, keywords, text })
}
