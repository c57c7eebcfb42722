//! Fighting and dying.

use super::prelude::*;

packets! {
    Client 0x72 fixed "Asks to enter or leave war mode."
    pub struct WarModeRequest {
        /// Whether to be ready to fight.
        pub war_mode: bool,
        /// Servers ignore these; clients differ in what they put.
        pub unknown: [u8; 3] = [0, 0x32, 0],
    }

    Server 0x72 fixed "Says whether the player is in war mode."
    pub struct WarMode {
        /// Whether the player is ready to fight.
        pub war_mode: bool,
        pad [0, 0x32, 0],
    }

    Client 0x05 fixed "Asks to attack a mobile."
    pub struct AttackRequest {
        /// The mobile.
        pub target: Serial,
    }

    Server 0xAA fixed "Says whom the player is fighting."
    pub struct Combatant {
        /// The opponent, or [`Serial::NONE`].
        pub serial: Serial,
    }

    Server 0x2F fixed "Says that one mobile swings at another."
    pub struct Swing {
        /// Zero from the servers seen.
        pub flag: u8,
        /// Who swings.
        pub attacker: Serial,
        /// At whom.
        pub defender: Serial,
    }

    Server 0x0B fixed "Shows damage above a mobile."
    pub struct Damage {
        /// The mobile.
        pub serial: Serial,
        /// The health lost.
        pub amount: u16,
    }

    Server 0xAF fixed "Shows a mobile falling dead."
    pub struct DeathAnimation {
        /// The mobile.
        pub serial: Serial,
        /// Its corpse.
        pub corpse: Serial,
        /// Whether it was running, and so falls forwards.
        pub running: bool as u32,
    }

    Server 0x2C fixed "Tells the player of death or return to life."
    pub struct DeathStatus {
        /// Which.
        pub action: DeathAction,
    }

    Client 0x2C fixed "Says whether a dead player wants to return at once."
    pub struct DeathReply {
        /// The choice.
        pub action: DeathAction,
    }

    Server 0xDE variable "Says whether a mobile is fighting, and whom."
    pub struct CombatStatus {
        /// The mobile.
        pub serial: Serial,
        /// Whether it is fighting.
        pub fighting: bool,
        /// Its attacker, if it is.
        pub attacker: Option<Serial>,
    }
}

codes! {
    /// A step of dying.
    pub struct DeathAction(u8) {
        /// The player has died.
        DIED = 0,
        /// The player returns to life.
        RESURRECT = 1,
        /// The player goes on as a ghost.
        GHOST = 2,
    }
}
