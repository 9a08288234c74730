//! Rewrites the texture statements of an MTL, whose options ufbx cannot tell from the file's name.

use crate::obj::lines;

/// Stands for a space in a texture's name. After an option, ufbx takes only the last word for the name.
pub const ESCAPED_SPACE: char = '\u{1f}';

/// Each option, with the min and the max number of values that it takes. Those past the min are numbers.
const OPTIONS: [(&str, usize, usize); 14] = [
    ("-blendu", 1, 1),
    ("-blendv", 1, 1),
    ("-bm", 1, 1),
    ("-boost", 1, 1),
    ("-cc", 1, 1),
    ("-clamp", 1, 1),
    ("-colorspace", 1, 1),
    ("-imfchan", 1, 1),
    ("-mm", 1, 2),
    ("-o", 1, 3),
    ("-s", 1, 3),
    ("-t", 1, 3),
    ("-texres", 1, 1),
    ("-type", 1, 1),
];

/// Moves each texture's options before its name, and makes that name one word.
pub fn with_options_first(mtl: &[u8]) -> Vec<u8> {
    lines(mtl).map(|line| reordered(line).unwrap_or_else(|| line.to_vec())).collect::<Vec<_>>().join(&b'\n')
}

/// The rewritten line, or None unless it is a texture statement with options.
fn reordered(line: &[u8]) -> Option<Vec<u8>> {
    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).peekable();
    let keyword = words.next().filter(|keyword| is_texture(keyword))?;
    let mut statement = vec![keyword];
    let mut name = Vec::new();
    while let Some(word) = words.next() {
        let Some(&(_, min, max)) = OPTIONS.iter().find(|(option, ..)| option.as_bytes() == word) else {
            name.push(word);
            continue;
        };
        statement.push(word);
        statement.extend(words.by_ref().take(min));
        statement.extend((min..max).map_while(|_| words.next_if(|value| is_number(value))));
    }
    if statement.len() == 1 {
        return None;
    }
    let name = name.join(&(ESCAPED_SPACE as u8));
    statement.push(&name);
    Some(statement.join(&b' '))
}

fn is_texture(keyword: &[u8]) -> bool {
    keyword.starts_with(b"map_") || matches!(keyword, b"bump" | b"disp" | b"norm" | b"decal" | b"refl")
}

fn is_number(word: &[u8]) -> bool {
    str::from_utf8(word).is_ok_and(|word| word.parse::<f32>().is_ok())
}
