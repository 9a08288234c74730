//! Settings are declared once, with [`settings!`](crate::settings!). Their defaults, validation,
//! TypeScript types and forms all follow from that declaration.

use serde::Serialize;

/// All that a form needs to show one setting.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Field {
    /// Its name in JSON.
    pub key: String,
    /// The name shown beside the control.
    pub label: &'static str,
    /// The tooltip.
    pub help: &'static str,
    /// The kind of input, with its default and range.
    pub control: Control,
}

/// The kind of input that edits a setting.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Control {
    /// A checkbox.
    Toggle {
        /// The initial value.
        default: bool,
    },
    /// A number in a range.
    Number {
        /// The initial value.
        default: f64,
        /// The lowest allowed value.
        min: f64,
        /// The highest allowed value.
        max: f64,
        /// The increment of the slider.
        step: f64,
        /// The unit shown after the value. It may be empty.
        unit: &'static str,
    },
}

/// A setting's value is out of its range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{label} must be from {min} to {max}.")]
pub struct OutOfRange {
    /// The setting's label.
    pub label: &'static str,
    /// The lowest allowed value.
    pub min: f64,
    /// The highest allowed value.
    pub max: f64,
}

/// A struct that was declared with [`settings!`](crate::settings!).
pub trait Settings: Default {
    /// Describes each setting, in the order of declaration.
    fn fields() -> Vec<Field>;
    /// Fails on the first setting that is out of its range.
    fn check(&self) -> Result<(), OutOfRange>;

    /// Returns the settings if all of them are in range.
    fn checked(self) -> Result<Self, OutOfRange> {
        self.check().map(|()| self)
    }
}

/// Converts a field's name to its JSON key. [`settings!`](crate::settings!) expands to calls of this.
pub fn camel_case(snake_case: &str) -> String {
    let mut words = snake_case.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |text, word| text + &word[..1].to_ascii_uppercase() + &word[1..])
}

/// Declares a struct of settings. Each field's doc comment is its help text.
#[macro_export]
macro_rules! settings {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc = $help:literal])+
            $field:ident: $type:ty = $default:literal, $label:literal
            $(, $min:literal to $max:literal by $step:literal $unit:literal)?;
        )+}
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        #[serde(rename_all = "camelCase")]
        pub struct $name {$(
            $(#[doc = $help])+
            pub $field: $type,
        )+}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        impl $crate::settings::Settings for $name {
            fn fields() -> Vec<$crate::settings::Field> {
                vec![$($crate::settings::Field {
                    key: $crate::settings::camel_case(stringify!($field)),
                    label: $label,
                    help: concat!($($help),+).trim(),
                    control: $crate::settings!(@control $default $(, $min, $max, $step, $unit)?),
                }),+]
            }

            fn check(&self) -> Result<(), $crate::settings::OutOfRange> {
                $($(if !($min..=$max).contains(&self.$field) {
                    return Err($crate::settings::OutOfRange { label: $label, min: $min.into(), max: $max.into() });
                })?)+
                Ok(())
            }
        }
    };
    (@control $default:literal) => {
        $crate::settings::Control::Toggle { default: $default }
    };
    (@control $default:literal, $min:literal, $max:literal, $step:literal, $unit:literal) => {
        $crate::settings::Control::Number {
            default: $default.into(),
            min: $min.into(),
            max: $max.into(),
            step: $step.into(),
            unit: $unit,
        }
    };
}
