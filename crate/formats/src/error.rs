use cullery_document::{Document, Invalid, file_name};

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
}

impl Error {
    /// Makes an error one about the file at `path`.
    pub(crate) fn in_file(path: &str) -> impl Fn(Self) -> Self {
        move |cause| Self::InFile(path.into(), cause.into())
    }

    pub(crate) fn unusable(cause: Invalid) -> Self {
        Self::Unsupported(format!("cannot be used. {cause}"))
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// A document that was made of files, if its work is valid.
pub(crate) fn checked(document: Document) -> Result<Document> {
    document.validate().map_err(Error::unusable).map(|()| document)
}

/// An [`Error::Damaged`] from a format string.
macro_rules! damaged {
    ($($cause:tt)*) => { $crate::Error::Damaged(format!($($cause)*)) };
}

/// Returns an [`Error::Damaged`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)*) => {
        if !$condition {
            return Err($crate::error::damaged!($($cause)*));
        }
    };
}

pub(crate) use {damaged, ensure};
