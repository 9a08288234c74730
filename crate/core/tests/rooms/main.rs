//! Rooms and portals, on levels that are built in code.

mod building;
mod cameras;
mod culler;
mod generated;
mod generator;
mod nesting;
mod problems;
mod shadows;
mod solids;
mod views;
