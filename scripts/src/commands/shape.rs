//! `judge shape`: print one input that a shape makes.

use std::path::Path;

use super::Status;
use super::options::Options;
use super::session::Session;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::inputs::input_source::missing_shape;
use crate::repo::Repository;
use crate::repo::role::Role;
use crate::report::console::Console;
use crate::shape::{Family, Guidance, Shape};

pub fn run(options: &Options) -> Result<Status> {
    let shape = shape_of(options)?;
    let seed = options.seed.unwrap_or(1);
    let text = match options.size {
        None => shape.small(seed, 0)?.text,
        Some(size) => {
            let guidance = Guidance { size: Some(size), ..Guidance::default() };
            let draft = shape.varied(Family::Ladder, seed, 0, &guidance).ok_or_else(|| {
                let cause = format!("no input was found that fits, with sizes near {size}");
                Error::new(cause, "Try another --size or --seed.").at(&shape.origin)
            });
            draft?.text
        }
    };
    Console::Stdout.product(&text);
    Ok(Status::Passed)
}

fn shape_of(options: &Options) -> Result<Shape> {
    if options.operands.is_empty() {
        if let Some(text) = &options.overrides.shape {
            return Shape::parse(text, Path::new("--shape"));
        } else if Repository::around(&files::current_folder()?).is_none() {
            let next = "Name a problem, or give one: judge shape --shape 'n:1..9; a[n]:1..99'. `judge help shape` shows the language.";
            return Err(Error::new("there is no shape here", next));
        }
    }
    let session = Session::on_stderr(options)?;
    let setup = session.set_up(session.only_target()?, Role::Solution)?;
    setup.shape_in(setup.shape_file().path())?.ok_or_else(|| missing_shape(&setup))
}
