//! Animations, effects and buff icons.

use super::prelude::*;

packets! {
    Server 0x6E fixed "Plays one of a body's animations."
    pub struct Animation {
        /// The mobile.
        pub serial: Serial,
        /// The animation, by its number for that body.
        pub action: u16,
        /// How many frames it has.
        pub frame_count: u16,
        /// How often it plays; 0 is for ever.
        pub repeat_count: u16 = 1,
        /// Whether it plays backwards.
        pub reverse: bool,
        /// Whether it repeats.
        pub repeat: bool,
        /// The pause between frames.
        pub delay: u8,
    }

    Server 0xE2 fixed "Plays an animation that the client picks to suit the body."
    pub struct NewAnimation {
        /// The mobile.
        pub serial: Serial,
        /// The kind of action: 0 attack, 3 die, 7 emote, 11 cast, and so on.
        pub kind: u16,
        /// Which action of that kind.
        pub action: u16,
        /// The pause between frames, or a variation of the action.
        pub delay: u8,
    }

    Server 0x70 fixed "Shows a moving or standing effect."
    pub struct Effect {
        /// How it moves.
        pub kind: EffectKind,
        /// The mobile or item that it starts from, if any.
        pub source: Serial,
        /// The one that it goes to, if any.
        pub target: Serial,
        /// The first frame of its art.
        pub graphic: Graphic,
        /// Where it starts.
        pub from: Point,
        /// Where it ends.
        pub to: Point,
        /// How fast it plays.
        pub speed: u8,
        /// How long it lasts.
        pub duration: u8,
        /// Zero from the servers seen.
        pub unknown: u16,
        /// Whether it keeps its facing as it moves.
        pub fixed_direction: bool,
        /// Whether it explodes when it arrives.
        pub explodes: bool,
    }

    Server 0xC0 fixed "Shows an effect in colour."
    pub struct HuedEffect {
        /// The effect.
        pub effect: Effect,
        /// Its colour.
        pub hue: u32,
        /// How it blends with what is behind it.
        pub render_mode: u32,
    }

    Server 0xC7 fixed "Shows an effect in colour, with particles for 3D clients."
    pub struct ParticleEffect {
        /// What 2D clients show.
        pub effect: HuedEffect,
        /// The particles.
        pub particles: u16,
        /// The particles of its explosion.
        pub explode_particles: u16,
        /// The sound of its explosion.
        pub explode_sound: Sound,
        /// The mobile or item that the particles stay with.
        pub attached: Serial,
        /// The part of the body that they come from, or 0xFF.
        pub layer: u8,
        /// A further number for the particles.
        pub unknown: u16,
    }

    Server 0xDF variable "Shows a buff icon, or removes it."
    pub struct Buff<'a> {
        /// The mobile.
        pub serial: Serial,
        /// The icon.
        pub icon: BuffIcon,
        /// What it stands for; none removes it.
        pub effects: List<'a, BuffEffect<'a>> as EffectsOrRemoval,
        shows count,
    }
}

records! {
    /// What a buff icon stands for.
    pub struct BuffEffect<'a> {
        /// What caused it; usually 0.
        pub source: u16,
        pad [0; 2],
        /// The icon again.
        pub icon: BuffIcon,
        /// Its place among the icon's effects.
        pub queue_index: u16 = 1,
        pad [0; 4],
        /// How long it lasts; 0 shows no timer.
        pub seconds: u16,
        pad [0; 3],
        /// Its name.
        pub title: Cliloc,
        /// What it does.
        pub description: Cliloc,
        /// A further line; usually 0.
        pub extra: Cliloc,
        /// What fills the gaps in those three.
        pub arguments: BuffArguments<'a>,
    }

    by_hand
    /// What fills the gaps in the words of a [`BuffEffect`].
    pub struct BuffArguments<'a> {
        /// For the title; usually empty.
        pub title: Text<'a> as Terminated<WideLe>,
        /// For the description, with a tab before each.
        pub description: Text<'a> as Terminated<WideLe>,
        /// For the further line; usually empty.
        pub extra: Text<'a> as Terminated<WideLe>,
    }
}

elements!(BuffEffect<'a>);

codes! {
    /// How an [`Effect`] moves.
    pub struct EffectKind(u8) {
        /// From the source to the target.
        MOVING = 0,
        /// As lightning that strikes the source.
        LIGHTNING = 1,
        /// It stays at a place.
        AT_PLACE = 2,
        /// It stays with the source.
        ON_SOURCE = 3,
        /// It fades or flashes the whole screen; the graphic picks how.
        SCREEN = 4,
    }

    /// An entry in the client's buff icons.
    pub struct BuffIcon(u16) {}
}

impl Buff<'_> {
    /// How many effects there are.
    pub const fn count(&self) -> usize {
        self.effects.len()
    }
}

impl<'a> Wire<'a> for BuffArguments<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        read!(reader, title as IfFlagged, description as Terminated<WideLe>, extra as IfFlagged);
        Ok(Self { title, description, extra })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { title, description, extra } = *self;
        if *self == Self::default() {
            writer.zeros(6);
            return Ok(());
        }
        put!(writer, title as IfFlagged, description as Terminated<WideLe>, extra as IfFlagged);
        Ok(())
    }
}

/// A counted list, and four spare bytes if it is empty, as ServUO and ModernUO write them.
pub(super) struct EffectsOrRemoval;

impl<'a> Wire<'a, EffectsOrRemoval> for List<'a, BuffEffect<'a>> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        <Self as Wire<Counted<u16>>>::read(reader)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        <Self as Wire<Counted<u16>>>::write(self, writer)?;
        writer.zeros(if self.is_empty() { 4 } else { 0 });
        Ok(())
    }
}

/// Two bytes, and unless they are zero, text up to a NUL.
struct IfFlagged;

impl<'a> Wire<'a, IfFlagged> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        match reader.at_most(2) {
            [] | [0, 0] => Ok(Self::default()),
            _ => <Self as Wire<Terminated<WideLe>>>::read(reader),
        }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.u16(1);
        <Self as Wire<Terminated<WideLe>>>::write(self, writer)
    }
}
