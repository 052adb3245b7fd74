//! The harness and the solutions, used from the outside.

mod answers;
mod blame;
#[cfg(unix)]
mod budgets;
mod builds;
mod checkers;
mod command_line;
mod comparing;
mod compilers;
mod contest;
mod course;
mod decimals;
mod differential;
mod doubt;
mod editors;
mod evidence;
mod export;
mod faults;
mod hidden_faults;
mod hygiene;
mod interactive;
mod judges;
mod judges_view;
mod languages;
mod layers;
mod learning;
mod libraries;
mod many_problems;
#[cfg(unix)]
mod misbehaving;
mod modules;
mod new_problems;
mod old_formats;
mod on_old_judges;
mod own_programs;
mod portable;
mod python_modules;
mod registry;
#[cfg(unix)]
mod saved_files;
mod searching;
mod shapes;
mod showing_runs;
mod solutions;
mod soundness;
mod stress;
mod submitting;
#[cfg_attr(windows, allow(dead_code))]
mod support;
mod trimming;
mod two_contests;
mod watch;
