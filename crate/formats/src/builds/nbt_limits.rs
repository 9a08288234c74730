//! Measures NBT without reading it. fastnbt recurses as deep as a file goes, and believes the length of a list.

use crate::limits::at_most;
use crate::{Result, damaged};

/// The game's own limit on nested tags.
const MAX_DEPTH: usize = 512;
/// An array counts as one tag. A structure takes six for each block.
const MAX_TAGS: usize = 20_000_000;

const END: u8 = 0;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;

/// A compound, or a list with the kind of its entries and how many are left.
type Open = Option<(u8, usize)>;

/// The bytes that are left to read.
struct Reader<'a> {
    rest: &'a [u8],
    is_little_endian: bool,
}

/// Java Edition writes the high byte of a number first.
pub fn check(nbt: &[u8]) -> Result<()> {
    measure(Reader { rest: nbt, is_little_endian: false }).map(drop)
}

/// Bedrock Edition writes the low byte first, and puts a header of eight bytes before that of a world.
pub fn is_bedrock(nbt: &[u8]) -> bool {
    let mut bodies = [Some(nbt), nbt.get(8..)].into_iter().flatten().filter(|body| body.first() == Some(&COMPOUND));
    bodies.any(|rest| rest.len() > 4 && measure(Reader { rest, is_little_endian: true }).is_ok_and(|left| left == 0))
}

/// Gives how many bytes are left after the root.
fn measure(mut nbt: Reader) -> Result<usize> {
    // The root lies in no compound, but is written as if it did.
    let mut open = vec![None];
    let mut tags = 0;
    while open.len() > 1 || tags == 0 {
        tags += 1;
        step(&mut nbt, &mut open).ok_or_else(|| damaged!("its NBT is cut short, or has a tag of no known kind"))?;
        at_most(open.len() - 1, MAX_DEPTH, "tags inside one another")?;
        at_most(tags, MAX_TAGS, "tags")?;
    }
    Ok(nbt.rest.len())
}

/// Passes one tag, or the end of a compound or a list.
fn step(nbt: &mut Reader, open: &mut Vec<Open>) -> Option<()> {
    let kind = match open.last_mut()? {
        Some((_, 0)) => END,
        Some((kind, left)) => {
            *left -= 1;
            Some(*kind).filter(|&kind| kind != END)?
        }
        None => {
            let kind = number(nbt, 1)? as u8;
            if kind != END {
                skip(nbt, 2, 1)?;
            }
            kind
        }
    };
    match kind {
        END => open.pop().filter(|_| !open.is_empty()).map(drop),
        1..=6 => number(nbt, [1, 2, 4, 8, 4, 8][usize::from(kind) - 1]).map(drop),
        7 => skip(nbt, 4, 1),
        8 => skip(nbt, 2, 1),
        11 => skip(nbt, 4, 4),
        12 => skip(nbt, 4, 8),
        LIST | COMPOUND => {
            // A negative length means an empty list.
            let list = |nbt: &mut Reader| Some((number(nbt, 1)? as u8, (number(nbt, 4)? as i32).max(0) as usize));
            open.push(if kind == LIST { Some(list(nbt)?) } else { None });
            Some(())
        }
        _ => None,
    }
}

fn number(nbt: &mut Reader, bytes: usize) -> Option<u64> {
    let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
    let bytes = nbt.rest.split_off(..bytes)?.iter();
    Some(if nbt.is_little_endian { bytes.rev().fold(0, append) } else { bytes.fold(0, append) })
}

/// Passes a count of `count_bytes`, and as many items of `item_bytes`.
fn skip(nbt: &mut Reader, count_bytes: usize, item_bytes: u64) -> Option<()> {
    let bytes = usize::try_from(number(nbt, count_bytes)? * item_bytes).ok()?;
    nbt.rest.split_off(..bytes).map(drop)
}
