//! Bulletin boards.

use super::prelude::*;

packets! {
    Client 0x71 variable "Reads or changes a bulletin board."
    pub struct BoardRequest<'a> {
        /// What is asked.
        pub command: BoardCommand<'a>,
    }

    Server 0x71 variable "Shows a bulletin board or one of its posts."
    pub struct BoardReply<'a> {
        /// What is shown.
        pub view: BoardView<'a>,
    }
}

commands! {
    /// What a client asks of a board.
    pub enum BoardCommand<'a>: u8 {
        /// Asks for the text of a post.
        3 => Read {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
        },
        /// Asks for a post's line in the list.
        4 => Summarize {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
        },
        /// Adds a post.
        5 => Post {
            /// The board.
            board: Serial,
            /// The post that it answers, or [`Serial::NONE`].
            parent: Serial,
            /// Its subject.
            subject: Text<'a> as Posted,
            /// Its text.
            lines: List<'a, Text<'a>> as Counted<u8, PostedLine>,
        },
        /// Removes a post.
        6 => Remove {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
        },
    }

    /// What a server shows of a board.
    pub enum BoardView<'a>: u8 {
        /// Opens the board; its posts follow as the contents of a container.
        0 => Open {
            /// The board.
            board: Serial,
            /// Its name.
            name: Text<'a> as Padded<Utf8, 30>,
        },
        /// A post's line in the list.
        1 => Summary {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
            /// The post that it answers, or [`Serial::NONE`].
            parent: Serial,
            /// Who wrote it.
            poster: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// Its subject.
            subject: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// When, in words.
            time: Text<'a> as Prefixed<u8, Utf8, 1>,
        },
        /// A whole post.
        2 => Post {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
            /// Who wrote it.
            poster: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// Its subject.
            subject: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// When, in words.
            time: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// The writer's body.
            body: Body,
            /// The colour of the writer's skin.
            hue: Hue,
            /// What the writer wore.
            equipment: List<'a, Garment> as Counted<u8>,
            /// Its text.
            lines: List<'a, Text<'a>> as Counted<u8, ShownLine>,
        },
    }
}

records! {
    /// Something that the writer of a post wore.
    pub struct Garment {
        /// Its art.
        pub graphic: Graphic,
        /// Its colour.
        pub hue: Hue,
    }
}

elements!(Garment);
