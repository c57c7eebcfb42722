//! Runs the examples in the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("embedding.md")]
#[doc = include_str!("inspect.md")]
struct Manual;
