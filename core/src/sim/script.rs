//! Input scripts.
