//! An Ultima Online shard to run or extend.

pub mod terrain;
