//! Where a problem's inputs come from, and what vouches for them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::scratch::Spool;
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::programs::Program;
use crate::programs::helper::HelperOptions;
use crate::repo::cases;
use crate::repo::group::Group;
use crate::repo::role::Role;
use crate::repo::template::SHAPE_FILE;
use crate::shape::{Shape, Violation};

const MOST_DROPPED_LINES: usize = 2;

/// It has a generator or a shape, and perhaps both.
#[derive(Clone)]
pub struct InputSource {
    pub generator: Option<Program>,
    /// What the generator is given, besides the seed.
    pub arguments: Vec<OsString>,
    pub shape: Option<Arc<Shape>>,
    pub validator: Option<Program>,
    pub options: HelperOptions,
}

pub fn missing_shape(setup: &Setup) -> Error {
    let flag = "with --shape 'n:1..2e5; a[n]:1..1e9'";
    let next = match setup.target.problem {
        Some(_) => format!("Describe the input in {SHAPE_FILE}, or {flag}."),
        None => format!("Describe the input {flag}."),
    };
    Error::new("it has no shape of its own yet", next).at(setup.target.owner_of_helpers())
}

/// The text, without the blanks that sites leave at the ends of lines if those are all that is wrong.
pub fn fitted(shape: &Shape, text: Vec<u8>) -> Result<Vec<u8>, Violation> {
    if shape.validate(&text).is_ok() {
        return Ok(text);
    }
    let mut tidy = Vec::new();
    for line in text.trim_ascii_end().split(|&byte| byte == b'\n') {
        tidy.extend([line.trim_ascii_end(), b"\n"].concat());
    }
    // They drop empty lines at the end too.
    let violation = match shape.validate(&tidy) {
        Ok(()) => return Ok(tidy),
        Err(violation) => violation,
    };
    for _ in 0..MOST_DROPPED_LINES {
        tidy.extend(b"\n");
        if shape.validate(&tidy).is_ok() {
            return Ok(tidy);
        }
    }
    Err(violation)
}

impl InputSource {
    /// What is still the template's gives way to what is not. `arguments` are for the generator.
    pub fn of(setup: &Setup, arguments: &[OsString]) -> Result<InputSource> {
        let shape_file = setup.shape_file();
        let generator_file = setup.helper(Role::Generator)?;
        let mut generator = generator_file.path();
        if shape_file.own().is_some() && !generator_file.is_named() {
            generator = generator_file.own();
        }
        let origin = if generator.is_some() { shape_file.own() } else { shape_file.path() };
        let shape = setup.shape_in(origin)?;
        if shape.is_none() && generator.is_none() {
            let error = setup.missing(Role::Generator);
            return Err(error.or_try("Or describe the input with --shape."));
        }
        let generator = generator.map(|it| setup.build_helper(it, Role::Generator)).transpose()?;
        let vouched = InputSource::vouched(setup, shape)?;
        Ok(InputSource { generator, arguments: arguments.into(), ..vouched })
    }

    /// For work that only a shape can do.
    pub fn of_shape(setup: &Setup) -> Result<InputSource> {
        let shape = setup.shape_in(setup.shape_file().usable())?;
        InputSource::vouched(setup, Some(shape.ok_or_else(|| missing_shape(setup))?))
    }

    /// With nothing in it yet.
    pub fn under<P>(rules: &Rules<P>) -> InputSource {
        let options = rules.helper_options();
        InputSource { generator: None, arguments: vec![], shape: None, validator: None, options }
    }

    fn vouched(setup: &Setup, shape: Option<Shape>) -> Result<InputSource> {
        let file = setup.helper(Role::Validator)?;
        let mut validator = file.usable();
        if let Some(shape) = &shape {
            validator = file.own();
            check_samples(setup, shape)?;
        }
        let validator = validator.map(|it| setup.build_helper(it, Role::Validator)).transpose()?;
        let shape = shape.map(Arc::new);
        Ok(InputSource { shape, validator, ..InputSource::under(&setup.settings.rules) })
    }

    /// The shape, if the inputs come from it.
    pub fn generating_shape(&self) -> Option<&Shape> {
        if self.generator.is_some() { None } else { self.shape.as_deref() }
    }

    pub fn refuse_arguments(&self, arguments: &[OsString]) -> Result<()> {
        let shape = match self.generating_shape() {
            Some(shape) if !arguments.is_empty() => shape,
            _ => return Ok(()),
        };
        let next = "Use --size, narrow the shape's bounds, or write a generator.";
        Err(Error::new("a shape takes no arguments after --", next).at(&shape.origin))
    }

    /// The file that the inputs come from.
    pub fn source(&self) -> PathBuf {
        let generator = self.generator.as_ref().map(|it| it.source.clone());
        generator.or(self.shape.as_ref().map(|it| it.origin.clone())).unwrap_or_default()
    }
}

/// A sample is the statement's own, so a shape that rejects one is the likelier fault.
pub fn check_samples(setup: &Setup, shape: &Shape) -> Result<()> {
    let is_loose = setup.target.problem.is_none();
    let mut samples = cases::of(&setup.target, false)?;
    samples.retain(|it| it.group() == Some(Group::Sample) || (is_loose && it.is_statements()));
    for sample in samples {
        if let Err(violation) = fitted(shape, Spool::stored(&sample.input, false)?.bytes()?) {
            let is_own = setup.shape_file().own().is_some();
            let whose = if is_own { "" } else { " is still the template's, and" };
            let sample = files::shown(&sample.input);
            let cause = format!("it{whose} rejects {sample}, at {violation}");
            let next = violation.advice.unwrap_or("Make the shape say what the statement does.");
            return Err(Error::new(cause, next).at(&shape.origin));
        }
    }
    Ok(())
}
