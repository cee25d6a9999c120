//! A strategy's settings, and the values given for them.

/// Something that can be set with `strategy:name=value`.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The key.
    pub name: &'static str,
    /// What it controls, in a line.
    pub description: &'static str,
    /// The values that it takes.
    pub values: Values,
    /// The value where none is given; 0 or 1 for a switch.
    pub default: u32,
    /// Whether `snakelab tune` searches it without being asked to.
    pub is_tuned: bool,
    /// Whether the chip takes only its default.
    pub is_host_only: bool,
}

/// The values that a [`Parameter`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// `on` (1) or `off` (0).
    Switch,
    /// A whole number.
    Number {
        /// The smallest value allowed.
        min: u32,
        /// The largest value allowed.
        max: u32,
    },
}

impl Parameter {
    /// A parameter that is `on` or `off`.
    pub const fn switch(name: &'static str, default: bool, description: &'static str) -> Self {
        Self {
            name,
            description,
            values: Values::Switch,
            default: default as u32,
            is_tuned: true,
            is_host_only: false,
        }
    }

    /// A parameter that is a whole number in `range`.
    pub const fn number(
        name: &'static str,
        default: u32,
        range: core::ops::RangeInclusive<u32>,
        description: &'static str,
    ) -> Self {
        let values = Values::Number { min: *range.start(), max: *range.end() };
        Self { name, description, values, default, is_tuned: true, is_host_only: false }
    }

    /// The same for a parameter that only buys effort or picks other random choices, which `snakelab tune`
    /// leaves alone unless it is asked.
    pub const fn untuned(self) -> Self {
        Self { is_tuned: false, ..self }
    }

    /// The same for a parameter whose other values need code that is left out of the chip's flash.
    pub const fn host_only(self) -> Self {
        Self { is_host_only: true, ..self }
    }

    /// Whether it can take `value`.
    pub const fn accepts(&self, value: u32) -> bool {
        match self.values {
            Values::Switch => value <= 1,
            Values::Number { min, max } => min <= value && value <= max,
        }
    }
}

/// A valid value for each parameter of a strategy.
///
/// ```
/// use snakelab_strategies::{Arguments, Parameter};
///
/// const DEPTH: Parameter = Parameter::number("depth", 3, 1..=9, "How far to look");
/// let arguments = Arguments::defaults(&[DEPTH]);
/// assert_eq!(arguments.get(&DEPTH), 3);
/// assert_eq!(arguments.with("depth", 5).map(|deeper| deeper.get(&DEPTH)), Some(5));
/// assert!(arguments.with("depth", 10).is_none());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Arguments {
    parameters: &'static [Parameter],
    values: [u32; Self::MAX],
}

impl Arguments {
    /// The most parameters that a strategy can have.
    pub const MAX: usize = 12;

    /// Every parameter at its default.
    pub const fn defaults(parameters: &'static [Parameter]) -> Self {
        let mut values = [0; Self::MAX];
        let mut index = 0;
        while index < parameters.len() {
            values[index] = parameters[index].default;
            index += 1;
        }
        Self { parameters, values }
    }

    /// The values for `parameters` in their order, if there is a valid one for each.
    pub const fn from_values(parameters: &'static [Parameter], given: &[u32]) -> Option<Self> {
        if given.len() != parameters.len() {
            return None;
        }
        let mut values = [0; Self::MAX];
        let mut index = 0;
        while index < parameters.len() {
            if !parameters[index].accepts(given[index]) {
                return None;
            }
            values[index] = given[index];
            index += 1;
        }
        Some(Self { parameters, values })
    }

    /// The value of each parameter, in their order.
    pub fn values(&self) -> &[u32] {
        &self.values[..self.parameters.len()]
    }

    /// A copy with one value changed, if there is such a parameter and it accepts the value.
    pub fn with(mut self, name: &str, value: u32) -> Option<Self> {
        let index = self.index(name)?;
        self.values[index] = value;
        self.parameters[index].accepts(value).then_some(self)
    }

    /// The value of a parameter.
    ///
    /// # Panics
    ///
    /// If the strategy does not list the parameter in its [`About`](crate::About).
    pub fn get(&self, parameter: &Parameter) -> u32 {
        self.values[self.index(parameter.name).expect("the strategy lists each of its parameters")]
    }

    /// Whether a switch is on.
    pub fn is_on(&self, switch: &Parameter) -> bool {
        self.get(switch) != 0
    }

    /// Whether a parameter has a value that the chip does not take.
    pub fn are_host_only(&self) -> bool {
        self.parameters.iter().any(|it| it.is_host_only && self.get(it) != it.default)
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name)
    }
}
