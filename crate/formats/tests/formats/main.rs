//! What needs no other tool to judge it. Exports are checked against independent readers in `tests/cli`.

mod limits;
mod model;
mod reading;
