//! What `packets`, `decode` and `proxy` share: turning traffic into something to read.
//!
//! A [`connection`] turns bytes into events, which a [`timeline`] prints and a [`recording`] keeps.

pub(crate) mod connection;
pub(crate) mod description;
pub(crate) mod inflate;
pub(crate) mod logins;
pub(crate) mod output;
pub(crate) mod recording;
pub(crate) mod timeline;
pub(crate) mod view;
