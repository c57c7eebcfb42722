//! Sockets and timers for a Runewire service, on blocking threads.
