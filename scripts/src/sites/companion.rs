//! The JSON that the Competitive Companion browser extension sends for a problem.

use crate::base::encoding;
use crate::base::json::Json;
use crate::source::header::facts::Facts;
use crate::source::header::terms::{Channel, Channels};
use crate::source::header::units;

/// The ports on localhost that the extension posts to. The first is the default.
pub const PORTS: [u16; 7] = [10043, 10045, 10042, 6174, 4244, 1327, 27121];
const MAX_SAMPLES: usize = 1000;

/// An input with its answer, both normalised.
type Sample = (Vec<u8>, Vec<u8>);

pub struct Posting {
    pub facts: Facts,
    pub samples: Vec<Sample>,
    /// What the user must know before solving it.
    pub warnings: Vec<String>,
    /// The id and size of the contest that it arrived with.
    pub batch: (String, usize),
    /// The judge and the contest, in words.
    pub group: String,
}

impl Posting {
    /// Reads one problem, a list of them, or several in a row.
    pub fn parse_all(bytes: &[u8]) -> Result<Vec<Posting>, String> {
        let text = encoding::normalised(bytes).map_err(|error| error.to_string())?;
        let text = String::from_utf8(text).map_err(|_| "it is not UTF-8")?;
        let problems =
            Json::parse_all(text.trim_end())?.into_iter().flat_map(|value| match value {
                Json::List(items) if !items.is_empty() => items,
                other => vec![other],
            });
        problems.map(|problem| Posting::from_json(&problem)).collect()
    }

    fn from_json(problem: &Json) -> Result<Posting, String> {
        let mut facts = Facts {
            title: text_field(problem, "name")?.ok_or("\"name\" is missing")?.to_owned(),
            url: text_field(problem, "url")?.unwrap_or_default().to_owned(),
            time: limit_field(problem, "timeLimit", 1e-3, "s", units::time_limit)?,
            memory: limit_field(problem, "memoryLimit", 1.0, "MB", units::memory_limit)?,
            ..Facts::default()
        };
        let mut warnings = Vec::new();
        if facts.time.is_none() || facts.memory.is_none() {
            warnings.push("a limit was not given; check the header against the page".to_owned());
        }
        match problem.get("interactive") {
            Json::Bool(true) => facts.is_interactive = true,
            Json::Bool(false) | Json::Null => {}
            _ => return Err("\"interactive\" must be true or false".to_owned()),
        }
        let Channels { input, output } = &mut facts.channels;
        for (side, standard, channel) in [("input", "stdin", input), ("output", "stdout", output)] {
            let stream = problem.get(side);
            if text_field(stream, "type")?.is_none_or(|kind| kind == standard)
                || facts.is_interactive
            {
                continue;
            }
            let name = stream.get("fileName").as_str();
            match name.map(Channel::parse) {
                Some(Ok(named)) => *channel = named,
                _ => {
                    let name = name.or(stream.get("pattern").as_str()).unwrap_or("unnamed");
                    warnings.push(format!(
                        "its {side} file ({name}) has no plain name; cases here use {standard}"
                    ));
                }
            }
        }
        let batch = problem.get("batch");
        let size = batch.get("size").as_f64().map_or(1, |size| size as usize);
        let batch = (batch.get("id").to_string(), size);
        let group = problem.get("group").as_str().unwrap_or("contest").to_owned();
        Ok(Posting { facts, samples: samples(problem)?, warnings, batch, group })
    }
}

fn samples(problem: &Json) -> Result<Vec<Sample>, String> {
    let Json::List(tests) = problem.get("tests") else {
        return Err("\"tests\" must be a list".to_owned());
    };
    if tests.len() > MAX_SAMPLES {
        return Err(format!("it has more than {MAX_SAMPLES} tests"));
    }
    let side = |test: &Json, key: &str| -> Result<Vec<u8>, String> {
        let text = text_field(test, key)?.ok_or(format!("a test has no {key:?}"))?;
        encoding::normalised(text.as_bytes()).map_err(|error| error.to_string())
    };
    tests.iter().map(|test| Ok((side(test, "input")?, side(test, "output")?))).collect()
}

fn text_field<'a>(object: &'a Json, key: &str) -> Result<Option<&'a str>, String> {
    match object.get(key) {
        Json::Null => Ok(None),
        value => value.as_str().map(Some).ok_or(format!("{key:?} must be a string")),
    }
}

/// A limit that is missing, null or zero was not on the page.
fn limit_field<T>(
    object: &Json,
    key: &str,
    scale: f64,
    unit: &str,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let value = object.get(key);
    match value.as_f64() {
        Some(0.0) => Ok(None),
        Some(number) => match parse(&format!("{:.3} {unit}", number * scale)) {
            Ok(limit) => Ok(Some(limit)),
            Err(cause) => Err(format!("{key:?}: {cause}")),
        },
        None if *value == Json::Null => Ok(None),
        None => Err(format!("{key:?} must be a number")),
    }
}
