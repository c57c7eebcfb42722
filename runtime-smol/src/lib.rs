//! Sockets and timers for a Runewire service, on smol.
