//! A mobile's numbers: the status window, its bars, and stat locks.

use super::{creation::Race, prelude::*};

packets! {
    Client 0x34 fixed "Asks for a mobile's status or skills."
    pub struct StatusRequest {
        pad [0xED; 4],
        /// What is wanted.
        pub kind: StatusQuery,
        /// The mobile.
        pub serial: Serial,
    }

    Server 0x11 variable by_hand "Fills a mobile's status window or health bar."
    pub struct MobileStatus<'a> {
        /// The mobile.
        pub serial: Serial,
        /// Its name.
        pub name: Text<'a> as Name,
        /// Its health, usually scaled for other mobiles.
        pub hits: u16,
        /// Its full health, on the same scale.
        pub hits_max: u16,
        /// Whether the viewer may rename it.
        pub can_rename: bool,
        /// How much of `stats` is sent; at least `BASIC` if there are any.
        pub kind: StatusKind,
        /// What only its own player sees.
        pub stats: Option<Stats>,
    }

    Server 0xA1 fixed "Updates a mobile's health."
    pub struct Hits {
        /// The mobile.
        pub serial: Serial,
        /// The most that it can have.
        pub max: u16,
        /// What it has.
        pub current: u16,
    }

    Server 0xA2 fixed "Updates a mobile's mana."
    pub struct Mana {
        /// The mobile.
        pub serial: Serial,
        /// The most that it can have.
        pub max: u16,
        /// What it has.
        pub current: u16,
    }

    Server 0xA3 fixed "Updates a mobile's stamina."
    pub struct Stamina {
        /// The mobile.
        pub serial: Serial,
        /// The most that it can have.
        pub max: u16,
        /// What it has.
        pub current: u16,
    }

    Server 0x2D fixed "Updates a mobile's health, mana and stamina together."
    pub struct Vitals {
        /// The mobile.
        pub serial: Serial,
        /// Its full health.
        pub hits_max: u16,
        /// Its health.
        pub hits: u16,
        /// Its full mana.
        pub mana_max: u16,
        /// Its mana.
        pub mana: u16,
        /// Its full stamina.
        pub stamina_max: u16,
        /// Its stamina.
        pub stamina: u16,
    }
}

records! {
    by_hand
    /// The numbers in a player's own status window. Those beyond its [`StatusKind`] are not sent.
    pub struct Stats {
        /// Whether the character is female.
        pub female: bool,
        /// Strength.
        pub strength: u16,
        /// Dexterity.
        pub dexterity: u16,
        /// Intelligence.
        pub intelligence: u16,
        /// Stamina; the client will not run without any.
        pub stamina: u16,
        /// Full stamina.
        pub stamina_max: u16,
        /// Mana.
        pub mana: u16,
        /// Full mana.
        pub mana_max: u16,
        /// Gold carried.
        pub gold: u32,
        /// Armour rating, or physical resistance.
        pub armor: i16,
        /// Weight carried, in stones.
        pub weight: u16,
        /// The most that can be carried; from `RACE`.
        pub weight_max: u16,
        /// The character's race; from `RACE`.
        pub race: Race,
        /// The most that the three stats may add up to; from `STAT_CAP`.
        pub stat_cap: u16,
        /// Follower slots in use; from `FOLLOWERS`.
        pub followers: u8,
        /// Follower slots in all; from `FOLLOWERS`.
        pub followers_max: u8,
        /// From `RESISTANCES`.
        pub combat: CombatStats,
        /// From `BONUSES`.
        pub bonuses: Bonuses,
        /// More bonuses that the Enhanced Client shows; from `BONUSES`.
        pub enhanced: Option<[i16; 14]>,
    }

    /// The numbers that came with Age of Shadows.
    pub struct CombatStats {
        /// Resistance to fire, in percent.
        pub fire_resist: i16 as OrDefault,
        /// Resistance to cold.
        pub cold_resist: i16 as OrDefault,
        /// Resistance to poison.
        pub poison_resist: i16 as OrDefault,
        /// Resistance to energy.
        pub energy_resist: i16 as OrDefault,
        /// Luck.
        pub luck: u16 as OrDefault,
        /// The least damage of a blow.
        pub damage_min: u16 as OrDefault,
        /// The most.
        pub damage_max: u16 as OrDefault,
        /// Points for a paladin's spells.
        pub tithing_points: u32 as OrDefault,
    }

    /// Limits and bonuses from equipment, mostly in percent.
    pub struct Bonuses {
        /// The limit of physical resistance.
        pub physical_resist_max: i16 as OrDefault,
        /// The limit of resistance to fire.
        pub fire_resist_max: i16 as OrDefault,
        /// The limit of resistance to cold.
        pub cold_resist_max: i16 as OrDefault,
        /// The limit of resistance to poison.
        pub poison_resist_max: i16 as OrDefault,
        /// The limit of resistance to energy.
        pub energy_resist_max: i16 as OrDefault,
        /// Added chance to dodge.
        pub defense_chance: i16 as OrDefault,
        /// Its limit.
        pub defense_chance_max: i16 as OrDefault,
        /// Added chance to hit.
        pub hit_chance: i16 as OrDefault,
        /// Added speed of blows.
        pub swing_speed: i16 as OrDefault,
        /// Added damage of blows.
        pub damage_increase: i16 as OrDefault,
        /// Chance to use no reagents.
        pub lower_reagent_cost: i16 as OrDefault,
        /// Added damage of spells.
        pub spell_damage: i16 as OrDefault,
        /// Points of quicker recovery after a spell.
        pub faster_cast_recovery: i16 as OrDefault,
        /// Points of quicker casting.
        pub faster_casting: i16 as OrDefault,
        /// Mana saved.
        pub lower_mana_cost: i16 as OrDefault,
    }

    by_hand
    /// Which way each stat may change.
    pub struct StatLocks {
        /// The lock on strength.
        pub strength: Lock,
        /// The lock on dexterity.
        pub dexterity: Lock,
        /// The lock on intelligence.
        pub intelligence: Lock,
    }
}

codes! {
    /// A skill, counted from 0.
    pub struct Skill(u16) {}

    /// What a [`StatusRequest`] asks for.
    pub struct StatusQuery(u8) {
        /// The status window or health bar.
        STATUS = 4,
        /// The skill list.
        SKILLS = 5,
    }

    /// How much a [`MobileStatus`] holds. Each kind includes those before it.
    pub struct StatusKind(u8) {
        /// Name and health.
        NAME_AND_HITS = 0,
        /// Stats, gold, armour and weight.
        BASIC = 1,
        /// The stat cap.
        STAT_CAP = 2,
        /// Followers.
        FOLLOWERS = 3,
        /// [`CombatStats`].
        RESISTANCES = 4,
        /// Race and weight limit.
        RACE = 5,
        /// [`Bonuses`].
        BONUSES = 6,
    }

    /// One of the three stats.
    pub struct Stat(u8) {
        /// Strength.
        STRENGTH = 0,
        /// Dexterity.
        DEXTERITY = 1,
        /// Intelligence.
        INTELLIGENCE = 2,
    }

    /// Which way a stat or skill may change.
    pub struct Lock(u8) {
        /// It may rise.
        UP = 0,
        /// It may fall.
        DOWN = 1,
        /// It stays as it is.
        LOCKED = 2,
    }
}

impl StatusKind {
    /// The fullest kind that a client with `caps` can show.
    pub fn fullest(caps: Capabilities) -> Self {
        let kinds = [
            (Capability::STATUS_BONUSES, Self::BONUSES),
            (Capability::STATUS_RACE, Self::RACE),
            (Capability::STATUS_RESISTANCES, Self::RESISTANCES),
            (Capability::STATUS_FOLLOWERS, Self::FOLLOWERS),
            (Capability::STATUS_STAT_CAP, Self::STAT_CAP),
        ];
        kinds.into_iter().find(|&(needs, _)| caps.has(needs)).map_or(Self::BASIC, |(_, kind)| kind)
    }
}

/// Calls `$each!` with each group of [`Stats`] in wire order, and the kind that it comes with.
macro_rules! stats_by_kind {
    ($each:ident) => {
        $each!(BASIC: female, strength, dexterity, intelligence, stamina, stamina_max);
        $each!(BASIC: mana, mana_max, gold, armor, weight);
        $each!(RACE: weight_max, race);
        $each!(STAT_CAP: stat_cap);
        $each!(FOLLOWERS: followers, followers_max);
        $each!(RESISTANCES: combat);
        $each!(BONUSES: bonuses, enhanced);
    };
}

or_default!(Race, CombatStats, Bonuses);

impl<'a> Wire<'a> for MobileStatus<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        read!(reader, serial, name as Name, hits, hits_max, can_rename, kind: StatusKind);
        let status = Self { serial, name, hits, hits_max, can_rename, kind, stats: None };
        // Some servers state a kind even when they stop here.
        if reader.is_empty() || kind < StatusKind::BASIC {
            return Ok(status);
        }
        // Some servers call it kind 7 when they send kind 4 without the tithing points.
        let skipped = match (kind, reader.remaining().len()) {
            (StatusKind(7), 41) => StatusKind::RACE,
            _ => StatusKind::NAME_AND_HITS,
        };
        // As in ClassicUO, whatever the packet is too short for is 0.
        let mut stats = Stats::default();
        macro_rules! read_group {
            ($since:ident: $($field:ident),*) => {
                if kind >= StatusKind::$since && StatusKind::$since != skipped {
                    $(read!(reader, $field as OrDefault); stats.$field = $field;)*
                }
            };
        }
        stats_by_kind!(read_group);
        Ok(Self { stats: Some(stats), ..status })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { serial, name, hits, hits_max, can_rename, kind, stats } = *self;
        put!(writer, serial, name as Name, hits, hits_max, can_rename);
        writer.check(stats.is_none() || kind >= StatusKind::BASIC, &"kind")?;
        put!(writer, kind);
        let Some(stats) = stats else { return Ok(()) };
        macro_rules! write_group {
            ($since:ident: $($field:ident),*) => {
                if kind >= StatusKind::$since {
                    $(let $field = stats.$field; put!(writer, $field);)*
                }
            };
        }
        stats_by_kind!(write_group);
        Ok(())
    }
}

impl Wire<'_> for StatLocks {
    const SIZE: Size = Size::exactly(1);

    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        let packed = reader.u8()?;
        let [strength, dexterity, intelligence] = [4, 2, 0].map(|shift| Lock(packed >> shift & 3));
        Ok(Self { strength, dexterity, intelligence })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let locks = [self.strength.0, self.dexterity.0, self.intelligence.0];
        writer.require(locks.iter().all(|&lock| lock <= 3), ErrorKind::Invalid)?;
        writer.u8(locks.iter().fold(0, |packed, lock| packed << 2 | lock));
        Ok(())
    }
}
