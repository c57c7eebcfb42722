//! Watching where each field lies while a packet is read.
//!
//! A reader's tracer is part of its type, so the ordinary one, `()`, compiles to nothing.

/// The start or the end of a part of a packet. Parts nest.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// A field, or an element of a list, begins.
    Begin {
        /// How far into the packet.
        offset: usize,
        /// The field's name; empty for an element.
        name: &'static str,
        /// The path of its type.
        kind: &'static str,
        /// The path of its layout.
        layout: &'static str,
    },
    /// The latest part that is still open ends.
    End {
        /// How far into the packet.
        offset: usize,
    },
}

/// Who is told of each [`Mark`].
pub trait Tracer: Copy {
    const IS_ON: bool;

    fn note(self, mark: Mark);
}

impl Tracer for () {
    const IS_ON: bool = false;

    fn note(self, _: Mark) {}
}

impl<F: Fn(Mark)> Tracer for &F {
    const IS_ON: bool = true;

    fn note(self, mark: Mark) {
        self(mark);
    }
}
