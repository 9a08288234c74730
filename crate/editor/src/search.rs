//! What the outliners' searches share.

/// Whether a name holds what was typed, in any letter case.
pub fn matcher(search: &str) -> impl Fn(&str) -> bool + use<> {
    let search = search.trim().to_lowercase();
    move |name| search.is_empty() || name.to_lowercase().contains(&search)
}

/// Moves the first exact match to the front, so that a list cut short still holds it.
pub fn exact_first<T, Name: AsRef<str>>(found: &mut [T], search: &str, name: impl Fn(&T) -> Name) {
    let search = search.trim().to_lowercase();
    let is_exact = |each: &T| name(each).as_ref().to_lowercase() == search;
    if !search.is_empty()
        && let Some(index) = found.iter().position(is_exact)
    {
        found[..=index].rotate_right(1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_exact_match_comes_first_and_the_rest_keep_their_order() {
        let mut found = ["Barrel.2", "Barrel.1", "Barrel", "Barrel.3"];
        super::exact_first(&mut found, " barrel", |name| *name);
        assert_eq!(found, ["Barrel", "Barrel.2", "Barrel.1", "Barrel.3"]);
    }
}
