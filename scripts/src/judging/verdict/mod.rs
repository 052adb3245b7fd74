//! The verdicts.

pub mod cause;
pub mod clues;
pub mod outcome;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    /// It kept to its limits, and its output was not judged.
    Ran,
    WrongAnswer,
    Presentation,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::Ran => "RAN",
            Verdict::WrongAnswer => "WA",
            Verdict::Presentation => "PE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
            Verdict::CompileError => "CE",
        }
    }

    /// The verdicts that a program in `wrong/` may declare.
    pub const DECLARABLE: [Verdict; 6] = [
        Verdict::WrongAnswer,
        Verdict::Presentation,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::RuntimeError,
        Verdict::OutputLimit,
    ];

    /// Whether a correct but plain program could get it.
    pub fn is_for_resources(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit)
    }
}
