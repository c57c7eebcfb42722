//! A hub with a small game behind it, on a virtual clock.

mod rig;
mod sending;
