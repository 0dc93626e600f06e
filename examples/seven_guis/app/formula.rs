//! Formulas such as `=A0 * 2 + sum(B0:B9)`.

use std::fmt;

pub(crate) const COLUMNS: usize = 26;
pub(crate) const ROWS: usize = 100;
/// Parsing and evaluating recurse, so this bounds the stack.
const LONGEST: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    pub(crate) column: usize,
    pub(crate) row: usize,
}

impl Address {
    pub(crate) fn letter(column: usize) -> char {
        char::from(b'A' + column as u8)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Self::letter(self.column), self.row)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("#Syntax")]
    Syntax,
    #[error("#Too long")]
    TooLong,
    #[error("#No such cell")]
    Address,
    #[error("#Not finite")]
    NotFinite,
    #[error("#Cycle")]
    Cycle,
}

pub(crate) enum Formula {
    Number(f64),
    /// Between two corners. One cell is a sum too.
    Sum(Address, Address),
    Operation(Box<Formula>, char, Box<Formula>),
}

impl Formula {
    pub(crate) fn inputs(&self) -> Vec<Address> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Operation(left, _, right) => [left.inputs(), right.inputs()].concat(),
            Self::Sum(a, b) => {
                let rows = move |column| {
                    (a.row.min(b.row)..=a.row.max(b.row)).map(move |row| Address { column, row })
                };
                (a.column.min(b.column)..=a.column.max(b.column)).flat_map(rows).collect()
            }
        }
    }

    /// `read` gives a cell's number, if it has one.
    pub(crate) fn evaluate(
        &self,
        read: &impl Fn(Address) -> Result<Option<f64>, Fault>,
    ) -> Result<f64, Fault> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Sum(..) => {
                self.inputs().into_iter().filter_map(|input| read(input).transpose()).sum::<Result<_, _>>()?
            }
            Self::Operation(left, sign, right) => match (left.evaluate(read)?, sign, right.evaluate(read)?) {
                (left, '+', right) => left + right,
                (left, '-', right) => left - right,
                (left, '*', right) => left * right,
                (left, _, right) => left / right,
            },
        };
        if number.is_finite() { Ok(number) } else { Err(Fault::NotFinite) }
    }
}

pub(crate) fn parse(text: &str) -> Result<Formula, Fault> {
    if text.len() > LONGEST {
        return Err(Fault::TooLong);
    }
    let text = text.to_ascii_uppercase();
    let mut parser = Parser(&text);
    let formula = parser.terms()?;
    if parser.0.trim().is_empty() { Ok(formula) } else { Err(Fault::Syntax) }
}

/// The text that is left.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn sign(&mut self, signs: &str) -> Option<char> {
        let rest = self.0.trim_start();
        rest.chars().next().filter(|sign| signs.contains(*sign)).inspect(|_| self.0 = &rest[1..])
    }

    fn word(&mut self) -> &'a str {
        let rest = self.0.trim_start();
        let word;
        (word, self.0) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '.').unwrap_or(rest.len()));
        word
    }

    fn series(
        &mut self,
        signs: &str,
        operand: fn(&mut Self) -> Result<Formula, Fault>,
    ) -> Result<Formula, Fault> {
        let mut left = operand(self)?;
        while let Some(sign) = self.sign(signs) {
            left = Formula::Operation(left.into(), sign, operand(self)?.into());
        }
        Ok(left)
    }

    fn terms(&mut self) -> Result<Formula, Fault> {
        self.series("+-", |parser| parser.series("*/", Self::factor))
    }

    fn factor(&mut self) -> Result<Formula, Fault> {
        let inside = match self.sign("+-(") {
            Some('(') => self.terms()?,
            Some(sign) => {
                return Ok(Formula::Operation(Formula::Number(0.0).into(), sign, self.factor()?.into()));
            }
            None => match self.word() {
                "SUM" => {
                    self.sign("(").ok_or(Fault::Syntax)?;
                    let first = address(self.word())?;
                    self.sign(":").ok_or(Fault::Syntax)?;
                    Formula::Sum(first, address(self.word())?)
                }
                word => {
                    return word
                        .parse()
                        .map(Formula::Number)
                        .or_else(|_| address(word).map(|cell| Formula::Sum(cell, cell)));
                }
            },
        };
        self.sign(")").map(|_| inside).ok_or(Fault::Syntax)
    }
}

fn address(word: &str) -> Result<Address, Fault> {
    let letter = word.bytes().next().filter(u8::is_ascii_uppercase).ok_or(Fault::Syntax)?;
    let row = word[1..].parse().map_err(|_| Fault::Syntax)?;
    if row < ROWS { Ok(Address { column: usize::from(letter - b'A'), row }) } else { Err(Fault::Address) }
}
