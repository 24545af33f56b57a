//! Messages into a library and values out of it, as `docs/libraries.md` describes them.

use std::fmt;

use medlar_imports::library::{entry, tag};
use wasmtime::{Result, bail, format_err};

const WORD: usize = 8;

#[derive(Default)]
pub struct Message(Vec<u8>);

impl Message {
    pub fn number(mut self, number: f64) -> Self {
        self.0.extend(number.to_le_bytes());
        self
    }

    pub fn string(self, text: &str) -> Self {
        let mut message = self.number((2 * text.encode_utf16().count() + 1) as f64);
        message.0.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        message.0.resize(message.0.len().next_multiple_of(WORD), 0);
        message
    }

    pub fn words(&self) -> usize {
        self.0.len() / WORD
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// The kinds of value that this example needs.
#[derive(PartialEq)]
pub enum Value {
    Number(f64),
    String(String),
    Array(Vec<Value>),
    Object(Vec<(Value, Value)>),
}

fn bytes(memory: &[u8], address: u32, length: u32) -> Result<&[u8]> {
    memory.get(address as usize..address as usize + length as usize).ok_or_else(|| format_err!("out of bounds"))
}

pub fn read_u32(memory: &[u8], address: u32) -> Result<u32> {
    Ok(u32::from_le_bytes(bytes(memory, address, 4)?.try_into()?))
}

impl Value {
    pub fn read(memory: &[u8], at: u32) -> Result<Self> {
        let (count, address) = (read_u32(memory, at + entry::COUNT)?, read_u32(memory, at + entry::PAYLOAD)?);
        let part = |index: u32| Self::read(memory, address + index * entry::SIZE);
        Ok(match read_u32(memory, at + entry::TAG)? {
            tag::NUMBER => Self::Number(f64::from_le_bytes(bytes(memory, at + entry::PAYLOAD, 8)?.try_into()?)),
            tag::LATIN1 | tag::CONSTANT => {
                Self::String(bytes(memory, address, count)?.iter().copied().map(char::from).collect())
            }
            tag::UTF16 => {
                let (units, _) = bytes(memory, address, 2 * count)?.as_chunks();
                Self::String(String::from_utf16_lossy(
                    &units.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>(),
                ))
            }
            tag::ARRAY => Self::Array((0..count).map(part).collect::<Result<_>>()?),
            tag::OBJECT | tag::ERROR => Self::Object(
                (0..count).map(|index| Ok((part(2 * index)?, part(2 * index + 1)?))).collect::<Result<_>>()?,
            ),
            other => bail!("this example does not read values with tag {other}"),
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::String(text) => write!(f, "{text:?}"),
            Self::Array(elements) => write!(f, "[{}]", list(elements.iter().map(Self::to_string).collect())),
            Self::Object(pairs) => {
                write!(f, "{{{}}}", list(pairs.iter().map(|(key, it)| format!("{key}: {it}")).collect()))
            }
        }
    }
}
