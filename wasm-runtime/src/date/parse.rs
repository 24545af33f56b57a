//! `Date.parse`: the standard's format, and where a text departs from that, the loose reading that V8 gives it.

use super::tokens::{Number, Token, Tokens, Word};
use super::zone::date_from_local;
use super::{MILLISECONDS_PER_DAY, date_days};
use crate::string::Str;

/// The greatest hour, minute, second and millisecond.
const TIME_LIMITS: [i32; 4] = [23, 59, 59, 999];
const END_OF_DAY: [i32; 4] = [24, 0, 0, 0];

/// Numbers in the order they were read, and defaults for the rest.
struct Fields<const N: usize> {
    values: [i32; N],
    count: usize,
}

impl<const N: usize> Fields<N> {
    fn add(&mut self, value: i32) -> Option<()> {
        *self.values.get_mut(self.count)? = value;
        self.count += 1;
        Some(())
    }
}

#[derive(Clone, Copy)]
struct Offset {
    sign: i32,
    hours: i32,
    /// `None` while they are still to come.
    minutes: Option<i32>,
}

impl Offset {
    fn of_hours(hours: i32) -> Self {
        Self { sign: if hours < 0 { -1 } else { 1 }, hours: hours.abs(), minutes: Some(0) }
    }
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    date: Fields<3>,
    time: Fields<4>,
    named_month: Option<i32>,
    half_day: Option<i32>,
    offset: Option<Offset>,
    has_read_number: bool,
}

fn sign_of(token: Token) -> Option<i32> {
    match token {
        Token::Symbol(b'+') => Some(1),
        Token::Symbol(b'-') => Some(-1),
        _ => None,
    }
}

impl Parser<'_> {
    fn parse(mut self) -> Option<f64> {
        let departure = self.read_standard_date();
        let is_standard = departure.is_none();
        if is_standard && self.tokens.take() == Token::Word(Word::T) {
            self.read_standard_time()?;
        }
        self.has_read_number = self.date.count > 0;
        let mut token = departure.unwrap_or(Token::End);
        while token != Token::End {
            self.read_loosely(token)?;
            token = self.tokens.take();
        }
        let time = self.days(is_standard)? * MILLISECONDS_PER_DAY as f64 + self.milliseconds()? as f64;
        // Without an offset, only a date in the standard's format with no time is in UTC.
        let is_local = self.offset.is_none() && (!is_standard || self.time.count > 0);
        Some(if is_local { date_from_local(time) } else { time })
    }

    /// Takes and returns the token at which the text departs from the standard, if it does so before a time.
    fn read_standard_date(&mut self) -> Option<Token> {
        let first = self.tokens.next;
        if let Some(sign) = sign_of(first) {
            self.tokens.take();
            match self.tokens.take_field(6, 0, i32::MAX) {
                Some(year) if year != 0 || sign > 0 => self.date.add(sign * year),
                _ => return Some(first),
            };
        } else {
            let Some(year) = self.tokens.take_field(4, 0, i32::MAX) else { return Some(self.tokens.take()) };
            self.date.add(year);
        }
        for highest in [12, 31] {
            if self.tokens.skip(b'-') {
                let Some(field) = self.tokens.take_field(2, 1, highest) else { return Some(self.tokens.take()) };
                self.date.add(field);
            }
        }
        (!matches!(self.tokens.next, Token::Word(Word::T) | Token::End)).then(|| self.tokens.take())
    }

    fn read_standard_time(&mut self) -> Option<()> {
        let tokens = &mut self.tokens;
        self.time.add(tokens.take_field(2, 0, 24)?)?;
        tokens.skip(b':').then_some(())?;
        self.time.add(tokens.take_field(2, 0, 59)?)?;
        if tokens.skip(b':') {
            self.time.add(tokens.take_field(2, 0, 59)?)?;
            if tokens.skip(b'.') {
                let fraction = tokens.take_number().filter(|number| self.time.values[0] < 24 || number.value == 0)?;
                self.time.add(fraction.milliseconds())?;
            }
        }
        let zone = tokens.take();
        if let Some(sign) = sign_of(zone) {
            let (hours, minutes) = match tokens.take_field(4, 0, 2359) {
                Some(both) => (both / 100, Some(both % 100).filter(|&minutes| minutes < 60)?),
                None => (tokens.take_field(2, 0, 23).filter(|_| tokens.skip(b':'))?, tokens.take_field(2, 0, 59)?),
            };
            self.offset = Some(Offset { sign, hours, minutes: Some(minutes) });
        } else if zone == Token::Word(Word::Z) {
            self.offset = Some(Offset::of_hours(0));
        } else if zone != Token::End {
            return None;
        }
        (tokens.next == Token::End).then_some(())
    }

    fn read_loosely(&mut self, token: Token) -> Option<()> {
        let is_utc = self.offset.is_some_and(|offset| offset.hours == 0 && offset.minutes == Some(0));
        match (token, sign_of(token)) {
            (Token::Number(number), _) => self.read_number(number.value),
            (Token::Word(word), _) => self.read_word(word),
            (_, Some(sign)) if is_utc || self.time.count > 0 => self.read_offset(sign),
            (Token::Symbol(b'+' | b'-' | b')'), _) if self.has_read_number => None,
            _ => Some(()),
        }
    }

    fn read_number(&mut self, value: i32) -> Option<()> {
        self.has_read_number = true;
        let continues_time = self.time.count > 0 && TIME_LIMITS.get(self.time.count).is_some_and(|&most| value <= most);
        if self.tokens.skip(b':') {
            self.time.add(value)?;
            if self.tokens.skip(b':') {
                return self.time.add(0).filter(|()| self.time.count == 2);
            }
            self.tokens.skip(b'.');
        } else if self.tokens.skip(b'.') && continues_time {
            self.time.add(value)?;
            self.end_time(|tokens| tokens.take_number().map(Number::milliseconds))?;
        } else if let Some(Offset { minutes: minutes @ None, .. }) = &mut self.offset
            && value < 60
        {
            *minutes = Some(value);
        } else if continues_time {
            self.end_time(|_| Some(value))?;
            let next = self.tokens.next;
            return matches!(next, Token::End | Token::Space | Token::Word(Word::Z) | Token::Symbol(b'+' | b'-'))
                .then_some(());
        } else {
            self.date.add(value)?;
            self.tokens.skip(b'-');
        }
        Some(())
    }

    fn end_time(&mut self, last: impl FnOnce(&mut Tokens) -> Option<i32>) -> Option<()> {
        self.time.add(last(&mut self.tokens)?);
        self.time.count = TIME_LIMITS.len();
        Some(())
    }

    fn read_word(&mut self, word: Word) -> Option<()> {
        match word {
            Word::HalfDay(hours) if self.time.count > 0 => self.half_day = Some(hours),
            Word::Month(month) => {
                self.named_month = Some(month);
                self.tokens.skip(b'-');
            }
            Word::Zone(hours) if self.has_read_number => self.offset = Some(Offset::of_hours(hours)),
            Word::Z if self.has_read_number => self.offset = Some(Offset::of_hours(0)),
            // Other words, such as the weekday, may only come first, and apart from the numbers.
            _ if self.has_read_number || matches!(self.tokens.next, Token::Number(_)) => return None,
            _ => {}
        }
        Some(())
    }

    fn read_offset(&mut self, sign: i32) -> Option<()> {
        self.has_read_number = true;
        let Number { value, width } = self.tokens.take_number().unwrap_or(Number { value: 0, width: 0 });
        let (hours, minutes) = match width {
            _ if self.tokens.next == Token::Symbol(b':') => (value, None),
            1 | 2 => (value, Some(0)),
            3 | 4 => (value / 100, Some(value % 100)),
            _ => return None,
        };
        self.offset = Some(Offset { sign, hours, minutes });
        Some(())
    }

    fn days(&self, is_standard: bool) -> Option<f64> {
        let is_day = |value| (1..=31).contains(&value);
        let [first, second, third] = self.date.values;
        let (year, month, day) = match self.named_month {
            None if is_standard || !is_day(first) => (first, second, third),
            None => (third, first, second),
            Some(month) if is_day(first) => (second, month, first),
            Some(month) => (first, month, second),
        };
        let year = match year {
            0..50 if !is_standard => year + 2000,
            50..100 if !is_standard => year + 1900,
            _ => year,
        };
        (self.date.count > 0 && (1..=12).contains(&month) && is_day(day))
            .then(|| date_days(year.into(), (month - 1).into(), day.into()))
    }

    /// From midnight, in UTC if the text has an offset.
    fn milliseconds(&self) -> Option<i64> {
        let mut time = self.time.values;
        if let Some(hours) = self.half_day {
            time[0] = Some(time[0]).filter(|&hour| hour <= 12)? % 12 + hours;
        }
        if time != END_OF_DAY && time.iter().zip(TIME_LIMITS).any(|(&value, most)| value > most) {
            return None;
        }
        let [hour, minute, second, millisecond] = time.map(i64::from);
        let ahead = self.offset.map_or(0, |Offset { sign, hours, minutes }| {
            i64::from(sign) * (i64::from(hours) * 60 + i64::from(minutes.unwrap_or(0)))
        });
        Some(((hour * 60 + minute - ahead) * 60 + second) * 1000 + millisecond)
    }
}

#[unsafe(no_mangle)]
extern "C" fn date_parse(text: Str) -> f64 {
    let parser = Parser {
        tokens: Tokens::new(text.units()),
        date: Fields { values: [1; 3], count: 0 },
        time: Fields { values: [0; 4], count: 0 },
        named_month: None,
        half_day: None,
        offset: None,
        has_read_number: false,
    };
    parser.parse().unwrap_or(f64::NAN)
}
