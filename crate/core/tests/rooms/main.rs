//! Rooms and portals, on levels that are built in code.

mod building;
mod faults;
mod generated;
mod solids;
mod views;
