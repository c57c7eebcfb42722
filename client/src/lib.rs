//! The player's end of the Ultima Online protocol, for bots and tools.
