//! Rooms and portals, on levels that are built in code.

mod building;
mod generated;
mod problems;
mod solids;
mod views;
