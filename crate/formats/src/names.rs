/// `name`, with a number after it if one of `others` is called that already.
pub fn unique<T>(name: &str, others: &[T], name_of: fn(&T) -> &str) -> String {
    let mut numbered = (1..).map(|number| if number == 1 { name.into() } else { format!("{name} {number}") });
    numbered.find(|name: &String| others.iter().all(|other| name_of(other) != name)).unwrap_or_default()
}

/// A path's last part.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The one of `known` that `word` is most likely a misspelling of. Letter case and separators do not count.
pub fn nearest_spelling<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
    let word = letters(word);
    let max_edits = (word.len() / 4).clamp(1, 3);
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&word, &letters(name)), name));
    distances.filter(|&(edits, _)| edits <= max_edits && edits < word.len()).min().map(|(_, name)| name)
}

/// A question that offers the [`nearest_spelling`], with a space before it. Empty if there is none.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest_spelling(word, known).map_or(String::new(), |name| format!(" Did you mean “{name}”?"))
}

/// The first few of `names`, and how many more there are.
pub fn some_of(names: &[String]) -> String {
    const MAX_NAMED: usize = 3;
    match names.split_at_checked(MAX_NAMED).filter(|(_, rest)| !rest.is_empty()) {
        Some((first, rest)) => format!("{} and {} more", first.join(", "), rest.len()),
        None => names.join(", "),
    }
}

/// With commas between the thousands.
pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// “1 piece”, or “1,204 pieces”.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
