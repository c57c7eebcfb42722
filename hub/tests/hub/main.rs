//! A hub with a small game behind it, on a virtual clock.

mod caps;
mod charging;
mod crowds;
mod pauses;
mod rig;
mod sending;
mod trade;
