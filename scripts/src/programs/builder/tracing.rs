//! Building a solution so that it prints a [trace](crate::programs::trace) of each run.

use std::ffi::OsString;

use super::{Builder, Built, Sources};
use crate::base::error::{Error, Result};
use crate::repo::role::Role;
use crate::source::language::{C, Language, Tracing};

const CALLBACKS: (&str, &str) = ("tracer.c", include_str!("tracer.c"));
const OBJECT: &str = "tracer.o";
/// No module of the user's can have this name.
const REWRITER: (&str, &str) = ("judge-tracer.py", include_str!("tracer.py"));

impl Builder {
    /// Turns a build's sources and arguments into those of a traced build.
    pub(super) fn add_tracing(
        &self,
        language: &Language,
        sources: &mut Sources,
        arguments: &mut Vec<OsString>,
    ) -> Result<Built<()>> {
        match language.tracing {
            Tracing::Callbacks { flags, link } => {
                let Ok(compiler) = self.tool(C, Role::Solution) else {
                    return self.cancel.check().map(|()| Err("there is no C compiler".into()));
                };
                let callbacks = vec![(CALLBACKS.0.into(), CALLBACKS.1.into())];
                let words = ["-O2", "-fPIE", "-std=gnu99", "-c", CALLBACKS.0, "-o", OBJECT];
                let folder = match self.compile(&compiler, &callbacks, &words.map(OsString::from)) {
                    Ok(Ok(folder)) => folder,
                    Ok(Err(_)) | Err(Error::Failed(_)) => return Ok(Err("no callbacks".into())),
                    Err(stopped) => return Err(stopped),
                };
                arguments.extend(flags.iter().map(OsString::from));
                let mut object = OsString::from(link);
                object.push(folder.join(OBJECT));
                arguments.push(object);
            }
            Tracing::Rewritten => {
                *arguments = ["-I", REWRITER.0, &sources[0].0].map(OsString::from).into();
                sources.push((REWRITER.0.into(), REWRITER.1.into()));
            }
            Tracing::Never => return Ok(Err(format!("{} cannot be traced", language.name))),
        }
        Ok(Ok(()))
    }
}
