//! Telling from a connection's first bytes what answered.

use runewire_core::packet::Opcode;
use runewire_core::packet::login::{LoginRefusal, LoginRejected};
use runewire_core::wire::Bytes;

use crate::fault::FaultKind;

const KEPT: usize = 40;

#[derive(Debug, Default)]
pub(super) struct Opening(Vec<u8>);

impl Opening {
    pub(super) fn extend(&mut self, input: &[u8]) {
        self.0.extend(input.iter().take(KEPT - self.0.len()));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Refuses what no login server opens with. The banner of SSH begins like a popup.
    pub(super) fn check_login_server(&self) -> Result<(), FaultKind> {
        let first_replies = [0x1C, 0x53, 0x73, 0x82, 0xA8, 0xAE, 0xB9, 0xBD, 0xBF, 0xF0, 0xFD];
        let is_banner = self.0.len() >= 4 && self.is_text();
        let is_known = self.0.first().is_none_or(|opcode| first_replies.contains(opcode));
        if is_known && !is_banner { Ok(()) } else { Err(self.foreign()) }
    }

    /// A plainer reason why a game connection brought no character list.
    pub(super) fn explain_game_server(&self) -> Option<FaultKind> {
        match self.0[..] {
            // Some servers refuse a game login before they turn compression on.
            [opcode, reason] if Opcode(opcode) == LoginRejected::OPCODE => {
                Some(FaultKind::Refused(LoginRefusal(reason)))
            }
            _ => (self.0.len() >= 12 && self.is_text()).then(|| self.foreign()),
        }
    }

    fn is_text(&self) -> bool {
        self.0.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    }

    fn foreign(&self) -> FaultKind {
        FaultKind::Foreign(match self.is_text() {
            true => format!("{:?}", String::from_utf8_lossy(&self.0).lines().next().unwrap_or("")),
            false => format!("the bytes {}", Bytes(&self.0[..self.0.len().min(12)])),
        })
    }
}
