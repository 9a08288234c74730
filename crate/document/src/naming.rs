/// `name`, with a number after it if one of `others` is called that already.
pub fn unique<T>(name: &str, others: &[T], name_of: fn(&T) -> &str) -> String {
    let mut numbered = (1..).map(|number| if number == 1 { name.into() } else { format!("{name} {number}") });
    numbered.find(|name: &String| others.iter().all(|other| name_of(other) != name)).unwrap_or_default()
}

/// A path's last part.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
