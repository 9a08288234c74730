//! Nexo's check, among blocks that are set in code.

mod check;
mod rays;
mod server;
