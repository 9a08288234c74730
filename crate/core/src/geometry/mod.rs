mod bounds;
pub use bounds::Bounds;
