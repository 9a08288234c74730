use std::fmt::Display;

use crate::names::file_name;

/// Why a file cannot be used. It reads as the rest of a sentence that starts with the file's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("is damaged: {0}. Export or copy it again.")]
    Damaged(String),
    #[error("needs {}, which did not come with it. Keep the model with its side files, and open them together or as a folder.", .0.join(", "))]
    Missing(Vec<String>),
    #[error("{0}")]
    Unsupported(String),
    #[error("is too large: it has more than {limit} {what}.")]
    TooLarge { limit: usize, what: &'static str },
    /// About another file, such as a garment's, and so a whole sentence.
    #[error("{} {}", file_name(.0), .1)]
    InFile(String, Box<Error>),
    /// About no file, and so a whole sentence too.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// The whole sentence, if the file is called `name`.
    pub fn about(&self, name: &str) -> String {
        match self {
            Self::InFile(..) | Self::Refused(_) => self.to_string(),
            _ => format!("{name} {self}"),
        }
    }

    /// Makes an error one about the file at `path`.
    pub fn in_file(path: &str) -> impl Fn(Self) -> Self {
        move |cause| Self::InFile(path.into(), cause.into())
    }

    /// For a file that is well formed, and whose contents are refused with the sentence `cause`.
    pub fn unusable(cause: impl Display) -> Self {
        Self::Unsupported(format!("cannot be used. {cause}"))
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// An [`Error::Damaged`] from a format string.
#[macro_export]
macro_rules! damaged {
    ($($cause:tt)*) => { $crate::Error::Damaged(format!($($cause)*)) };
}

/// Returns an [`Error::Damaged`] unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($cause:tt)*) => {
        if !$condition {
            return Err($crate::damaged!($($cause)*));
        }
    };
}
