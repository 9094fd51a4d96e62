//! Word lists in JSON.

use serde_json::{Map, Value};

use super::builder::{Builder, Origin};
use super::headings::{Heading, weight_of_rank};
use super::numbers::{WEIGHT, is_missing, is_weight};
use crate::text::{InputError, Place, Text, is_blank, quoted};

const SHAPES: &str =
    "a list of words, of [word, weight] pairs or of objects with a `word`, or an object whose keys are the words";

pub(super) fn is_json(text: &Text) -> bool {
    let rest = text.lines().rest().trim_matches(is_blank);
    let Some(inside) = rest.strip_prefix(['{', '[']).map(|inside| inside.trim_start_matches(is_blank)) else {
        return false;
    };
    // A list of one quoted word a line may end in a comma, as in source code. It reads well as lines.
    let is_source =
        rest.starts_with("[\n") && rest.strip_suffix(']').is_some_and(|list| list.trim_end().ends_with(','));
    inside.starts_with(['"', '{', '[']) && !is_source
}

pub(super) fn read(text: &Text, builder: &mut Builder) -> Result<(), InputError> {
    let document = serde_json::from_str(text.to_str()?.trim_end_matches(is_blank)).map_err(|error| {
        let place = Place { column: error.column().max(1), ..Place::line(text.name(), error.line()) };
        let cause = error.to_string();
        InputError::saying(place, format_args!("not valid JSON: {}", cause.split(" at line").next().unwrap_or(&cause)))
    })?;
    Reader { file: text.name(), builder }.document(&document)
}

struct Reader<'a> {
    file: &'a str,
    builder: &'a mut Builder,
}

impl Reader<'_> {
    fn document(&mut self, document: &Value) -> Result<(), InputError> {
        let members = match document {
            Value::Array(items) => return items.iter().try_for_each(|item| self.item(item)),
            Value::Object(members) => members,
            other => return Err(self.unexpected(other, SHAPES)),
        };
        match members.values().filter(|value| value.is_array()).collect::<Vec<_>>()[..] {
            [] => members
                .iter()
                .try_for_each(|(word, value)| self.add(word, Some(value).filter(|value| number_in(value).is_some()))),
            // Beside it there may be a description and the like.
            [list] => self.document(list),
            _ => {
                let found = "an object of several lists, whose keys or whose items could be the words";
                Err(InputError::new(Place::line(self.file, 1), found, SHAPES))
            }
        }
    }

    fn item(&mut self, item: &Value) -> Result<(), InputError> {
        match (item, item.as_array().map(Vec::as_slice)) {
            (Value::String(word), _) => self.add(word, None),
            (Value::Object(fields), _) => self.record(item, fields),
            (_, Some([Value::String(word), weight])) => self.add(word, Some(weight)),
            _ => Err(self.unexpected(item, SHAPES)),
        }
    }

    fn record(&mut self, item: &Value, fields: &Map<String, Value>) -> Result<(), InputError> {
        let field = |wanted| fields.iter().find(|(name, _)| Heading::of(name) == wanted).map(|(_, value)| value);
        let Some(Value::String(word)) = field(Heading::Word) else { return Err(self.unexpected(item, SHAPES)) };
        let by_rank = field(Heading::Rank).and_then(number_in).map(|rank| weight_of_rank(rank).into());
        self.add(word, field(Heading::Weight).or(by_rank.as_ref()))
    }

    fn add(&mut self, word: &str, weight: Option<&Value>) -> Result<(), InputError> {
        let number = |value: &Value| {
            let fault = || self.unexpected(value, &format!("for {} {WEIGHT}", quoted(word)));
            number_in(value).filter(|&number| is_weight(number)).ok_or_else(fault)
        };
        let weight = weight
            .filter(|value| !value.is_null() && !value.as_str().is_some_and(is_missing))
            .map(number)
            .transpose()?;
        self.builder.add(&Origin::Value { file: self.file, line: 1, text: word }, word.trim(), weight)
    }

    fn unexpected(&self, value: &Value, expected: &str) -> InputError {
        InputError::new(Place::line(self.file, 1), quoted(&value.to_string()), expected)
    }
}

/// Some exports quote their numbers.
fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok().filter(|number: &f64| number.is_finite()))
}
