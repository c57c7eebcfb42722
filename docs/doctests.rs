//! Runs the examples in the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!(concat!(env!("OUT_DIR"), "/embedding.md"))] // See build.rs.
#[doc = include_str!("bots.md")]
#[doc = include_str!("inspect.md")]
#[doc = include_str!("testing.md")]
#[doc = include_str!("town.md")]
struct Manual;
