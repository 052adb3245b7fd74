//! The one test case that is wrong, in an input of many. The solution's own outputs show which
//! lines of the stored answer belong to it, so no brute is needed.

use std::ops::Range;
use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::judging::referee::Referee;
use crate::judging::rules::Rules;
use crate::judging::verdict::cause::{Cause, Hint};
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::shape::{Cut, Fate, Shape, Tape};

pub struct FailingPart {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub outcome: Outcome,
}

/// An input whose first line counts its test cases.
enum Cases<'a> {
    Shaped(&'a Shape, Tape),
    /// The lines after the first, of which each case has as many as the others.
    EqualLines(Vec<&'a [u8]>),
}

impl<'a> Cases<'a> {
    fn of(input: &'a [u8], shape: Option<&'a Shape>) -> Option<(Cases<'a>, usize)> {
        let all = lines(input);
        let count: usize = str::from_utf8(all.first()?).ok()?.trim().parse().ok()?;
        let cases = match shape {
            Some(shape) if shape.is_list_of_cases() => {
                Cases::Shaped(shape, shape.read(input).ok()?)
            }
            None if (all.len() - 1).checked_rem(count)? == 0 && all.len() > 1 => {
                Cases::EqualLines(all[1..].to_vec())
            }
            _ => return None,
        };
        (count > 1).then_some((cases, count))
    }

    /// An input with only those of its `count` cases.
    fn keeping(&self, kept: Range<usize>, count: usize) -> Option<Vec<u8>> {
        match self {
            Cases::EqualLines(all) => {
                let each = all.len() / count;
                let own = all[kept.start * each..kept.end * each].concat();
                Some([format!("{}\n", kept.len()).into_bytes(), own].concat())
            }
            Cases::Shaped(shape, tape) => {
                let mut tape = tape.clone();
                for (start, width) in [(kept.end, count - kept.end), (0, kept.start)] {
                    let cut = Cut {
                        cell: 0,
                        start: start as i64,
                        width: width as i64,
                        fate: Fate::DeletedInPlace,
                    };
                    tape = shape.refit(&tape, (width > 0).then_some(cut))?;
                }
                Some(shape.print(&tape)).filter(|text| shape.validate(text).is_ok())
            }
        }
    }
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

/// Nothing, unless the solution prints for that part just what it printed for it within the whole.
pub fn failing_part(
    solution: &Program,
    rules: &Rules,
    shape: Option<&Shape>,
    [input, answer]: [&Spool; 2],
    time: Duration,
    cancel: &Cancel,
) -> Result<Option<FailingPart>> {
    let text = input.bytes()?;
    let Some((cases, count)) = Cases::of(&text, shape) else { return Ok(None) };
    let referee = Referee::new(solution, rules, &cancel.after(time))?;
    match (Finder { referee, cases, count }).find(input, answer) {
        Err(Error::OutOfTime) => Ok(None),
        found => found,
    }
}

struct Finder<'a> {
    referee: Referee,
    cases: Cases<'a>,
    count: usize,
}

impl Finder<'_> {
    fn find(mut self, input: &Spool, answer: &Spool) -> Result<Option<FailingPart>> {
        let Some(Cause::Differs(difference)) = self.referee.judge(input, answer)?.cause else {
            return Ok(None);
        };
        let [output, answer] = [self.referee.output().bytes()?, answer.bytes()?];
        let [printed, expected] = [lines(&output), lines(&answer)];
        if printed.len() != expected.len() {
            return Ok(None);
        }
        // The first `right` cases print fewer lines than reach the difference, and the first `wrong` do not.
        let mut right = 0;
        let mut wrong = self.count;
        let mut own_lines = 0..printed.len();
        while wrong - right > 1 {
            let middle = right.midpoint(wrong);
            let Some(start) = self.output_on(0..middle)?.filter(|it| output.starts_with(it)) else {
                return Ok(None);
            };
            let length = lines(&start).len();
            if (length as u64) < difference.line {
                right = middle;
                own_lines.start = length;
            } else {
                wrong = middle;
                own_lines.end = length;
            }
        }
        // A case may fail only after the one before it, or print its own number.
        for first in [right, right.saturating_sub(1), 0] {
            let Some(alone) = self.output_on(first..wrong)? else { continue };
            let shown = own_lines.end.saturating_sub(lines(&alone).len())..own_lines.end;
            let is_alike =
                shown.start <= own_lines.start && printed[shown.clone()].concat() == alone;
            if let Some(input) = self.cases.keeping(first..wrong, self.count)
                && is_alike
            {
                let answer = expected[shown].concat();
                let mut outcome =
                    self.referee.judge(&Spool::holding(&input)?, &Spool::holding(&answer)?)?;
                outcome.hints.push(Hint::PartOfMany {
                    first: first + 1,
                    last: wrong,
                    count: self.count,
                });
                return Ok((!outcome.passed()).then_some(FailingPart { input, answer, outcome }));
            }
        }
        Ok(None)
    }

    fn output_on(&mut self, kept: Range<usize>) -> Result<Option<Vec<u8>>> {
        let Some(input) = self.cases.keeping(kept, self.count) else { return Ok(None) };
        let outcome = self.referee.judge(&Spool::holding(&input)?, &Spool::new()?)?;
        let has_finished = matches!(outcome.cause, None | Some(Cause::Differs(_)));
        has_finished.then(|| self.referee.output().bytes()).transpose()
    }
}
