//! Runs the examples in the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("bots.md")]
#[doc = include_str!("inspect.md")]
#[doc = include_str!("testing.md")]
#[doc = include_str!("town.md")]
struct Manual;

// On its own, as an example's `include_str!` looks beside the item's first page. See build.rs.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("OUT_DIR"), "/embedding.md"))]
struct Tutorial;
