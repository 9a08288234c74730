//! How Nexo's files write numbers, durations and ranges.

/// Ticks to each unit of a duration. A bare number is in ticks.
const UNITS: [(&str, f64); 7] =
    [("d", 1_728_000.0), ("h", 72_000.0), ("m", 1200.0), ("s", 20.0), ("t", 1.0), ("ms", 0.02), ("", 1.0)];

/// A finite number, with a decimal point or a decimal comma.
pub fn parse_decimal(text: &str) -> Option<f32> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f32| number.is_finite())
}

/// Rounds to three decimals, which drops a float's noise and the sign of zero.
pub fn tidy(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

/// The whole ticks in `1t`, `5s`, `1.5m` or `1m 30s`.
pub fn parse_duration(duration: &str) -> Option<u32> {
    let duration = duration.to_lowercase();
    let mut ticks = None;
    let mut rest = duration.trim();
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(|each: char| !each.is_alphabetic()).unwrap_or(after.len()));
        let (_, factor) = UNITS.iter().find(|(name, _)| *name == unit)?;
        ticks = Some(ticks.unwrap_or(0.0) + f64::from(parse_decimal(number)?) * factor);
        rest = after.trim_start();
    }
    ticks.map(|ticks| (ticks + 1e-4) as u32)
}

/// Writes ticks in the largest unit that it is a whole number of.
pub fn format_duration(ticks: u32) -> String {
    let whole = UNITS[..4].iter().find(|&&(_, factor)| ticks > 0 && ticks.is_multiple_of(factor as u32));
    whole.map_or(format!("{ticks}t"), |(unit, factor)| format!("{}{unit}", ticks / *factor as u32))
}

/// The ends of `0..64`, which must be in order.
pub fn parse_range(text: &str) -> Option<[f32; 2]> {
    let (low, high) = text.split_once("..").filter(|(_, high)| !high.starts_with('.'))?;
    Some([parse_decimal(low)?, parse_decimal(high)?]).filter(|[low, high]| low <= high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_and_ranges_are_read_as_they_are_written() {
        let durations = ["1t", "5S", "1m", "1m 30s", "0,5s", "7", "20ms", "fast", ""].map(parse_duration);
        assert_eq!(durations, [Some(1), Some(100), Some(1200), Some(1800), Some(10), Some(7), Some(0), None, None]);
        assert_eq!(
            ["0..64", " 2.5 .. 8 ", "9..1", "64"].map(parse_range),
            [Some([0.0, 64.0]), Some([2.5, 8.0]), None, None]
        );
    }
}
