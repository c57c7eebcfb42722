//! The game's text files: translated messages, and the words that servers listen for.

mod compressed;
mod file;
mod keywords;
mod messages;

pub use file::FileError;
pub use keywords::Keywords;
pub use messages::Messages;
