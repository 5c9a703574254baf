//! The benchmark scenes are what the documentation says they are.

mod standard;
