//! Ultima Online captures, logs and recordings to packets, and back.
