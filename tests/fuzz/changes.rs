//! Changes that leave a file readable, where most random bytes would not.

const NUMBERS: [&str; 10] = ["0", "1", "-1", "1e-40", "1e38", "-1e38", "4294967295", "65536", "nan", "null"];
const FLOATS: [f32; 5] = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN_POSITIVE, 0.0];

/// Puts an extreme in the place of the first number in text from `at` on or, in a binary file, of four bytes.
pub fn make_extreme(bytes: &mut Vec<u8>, at: usize, which: usize) {
    if bytes[at..].iter().take(16).any(|&byte| byte == 0) {
        let float = FLOATS[which % FLOATS.len()].to_le_bytes();
        return bytes[at..].iter_mut().zip(float).for_each(|(old, new)| *old = new);
    }
    let is_part = |byte: &&u8| byte.is_ascii_digit() || b".-".contains(byte);
    let digit = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
    let start = digit - bytes[..digit].iter().rev().take_while(is_part).count();
    let end = digit + bytes[digit..].iter().take_while(is_part).count();
    bytes.splice(start..end, NUMBERS[which % NUMBERS.len()].bytes());
}
