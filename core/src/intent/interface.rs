use super::intents;
use crate::packet::status::{Lock, Skill, Stat};
use crate::wire::{List, Serial};

intents! {
    /// Asks for a paperdoll, without using the mobile.
    pub struct ShowPaperdoll {
        /// Whose.
        pub mobile: Serial,
    }

    /// Asks for a status bar.
    pub struct ShowStatus {
        /// Whose.
        pub mobile: Serial,
    }

    /// Asks for the player's own skills.
    pub struct ShowSkills {}

    /// Sets whether a skill may rise or fall.
    pub struct LockSkill {
        /// Which, unchecked.
        pub skill: Skill,
        /// Up, down or locked.
        pub lock: Lock,
    }

    /// Sets whether a stat may rise or fall.
    pub struct LockStat {
        /// Which, unchecked.
        pub stat: Stat,
        /// Up, down or locked.
        pub lock: Lock,
    }

    /// Asks for tooltips.
    pub struct ShowTooltips<'a> {
        pub(crate) one: Option<Serial>,
        pub(crate) many: List<'a, Serial>,
    }

    /// Asks for a context menu.
    pub struct ShowContextMenu {
        /// Of which item or mobile.
        pub serial: Serial,
    }

    /// Presses the paperdoll's quest button.
    pub struct ShowQuests {}

    /// Presses its guild button.
    pub struct ShowGuild {}

    /// Presses its help button.
    pub struct AskForHelp {}

    /// Double-clicks the virtue symbol on a paperdoll.
    pub struct ShowVirtues {
        /// Whose paperdoll, unchecked.
        pub mobile: Serial,
    }
}

impl<'a> ShowTooltips<'a> {
    /// The items and mobiles asked about.
    pub fn serials(&self) -> impl Iterator<Item = Serial> + 'a {
        self.one.into_iter().chain(self.many)
    }
}
