//! Reading and writing users' files without surprises.

use std::collections::HashSet;
use std::fs::{self, File, FileType};
use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process;

use super::error::{Context, Error, Result};
use super::os::files::{real_path, rename};
use super::os::interrupt::Interruptible;
use super::text::natural_order;
use super::{encoding, os};

/// The most that is read into memory: a source file, a manifest or a problem's JSON.
pub const MAX_TEXT_BYTES: u64 = 32 << 20;
const MAX_FILES: usize = 500_000;

/// Opens a regular file. A named pipe would block, and a device might never end.
pub fn open(path: &Path) -> Result<File> {
    if !fs::metadata(path).cannot("read", path)?.is_file() {
        return Err(Error::new("it is not a regular file", "Name a file.").at(path));
    }
    File::open(path).cannot("read", path)
}

/// A regular file, or a pipe that the shell has opened, as in `<(command)`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let from_shell = os::files::is_from_shell(path);
    read_from(if from_shell { File::open(path).cannot("read", path)? } else { open(path)? }, path)
}

/// Reads up to the next end of input. On a terminal there can be several.
pub fn read_stdin() -> Result<Vec<u8>> {
    let name = Path::new("stdin");
    read_from(os::files::stdin().cannot("read", name)?, name)
}

/// Reads to the end, refusing more than [`MAX_TEXT_BYTES`].
fn read_from(source: File, name: &Path) -> Result<Vec<u8>> {
    let bytes = take_from(source, MAX_TEXT_BYTES + 1, Vec::new(), name)?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        let cause = format!("it is larger than {} MB", MAX_TEXT_BYTES >> 20);
        return Err(Error::new(cause, "Check that it is the right file.").at(name));
    }
    Ok(bytes)
}

/// Copies up to `most` bytes into `sink`. Waiting on a pipe or a terminal ends with Ctrl-C.
pub fn take_from<W: Write>(source: File, most: u64, mut sink: W, name: &Path) -> Result<W> {
    let copied = io::copy(&mut Interruptible(source).take(most), &mut sink);
    copied.cannot("read", name).map(|_| sink)
}

/// The file with its encoding and line ends normalised.
pub fn read_text(path: &Path) -> Result<Vec<u8>> {
    encoding::normalised(&read(path)?).cannot("decode", path)
}

/// What is in a folder, in natural order and without hidden entries. A missing folder is empty.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().map(|(path, _)| path).collect())
}

/// The same, each with its own type: a link is not followed.
fn entries(folder: &Path) -> Result<Vec<(PathBuf, FileType)>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.cannot("list", folder)?,
    };
    let mut named: Vec<(String, PathBuf, FileType)> = Vec::new();
    for entry in entries {
        let entry = entry.cannot("list", folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // It may have gone meanwhile.
        if let Ok(kind) = entry.file_type()
            && !name.starts_with('.')
        {
            named.push((name, entry.path(), kind));
        }
    }
    named.sort_by(|a, b| natural_order(&a.0, &b.0));
    Ok(named.into_iter().map(|(_, path, kind)| (path, kind)).collect())
}

/// Every file below `folder`, without hidden ones. A folder reached twice by links is read once.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut seen: HashSet<PathBuf> = HashSet::new();
    let mut found = Vec::new();
    let resolve = |path: &Path| real_path(path).unwrap_or_default();
    // A folder comes with its path without links.
    let mut pending = vec![(folder.to_owned(), Some(resolve(folder)))];
    while let Some((path, real)) = pending.pop() {
        match real {
            None => found.push(path),
            Some(real) if seen.insert(real.clone()) => {
                for (path, kind) in entries(&path)?.into_iter().rev() {
                    let real = match kind.is_symlink() {
                        true => path.is_dir().then(|| resolve(&path)),
                        false => {
                            kind.is_dir().then(|| real.join(path.file_name().unwrap_or_default()))
                        }
                    };
                    pending.push((path, real));
                }
            }
            Some(_) => {}
        }
        if found.len() + seen.len() > MAX_FILES {
            let cause = format!("it holds more than {MAX_FILES} files");
            return Err(Error::new(cause, "Check that it is the right folder.").at(folder));
        }
    }
    Ok(found)
}

/// Writes a new file and the folders above it. It never replaces one.
pub fn create(path: &Path, contents: &[u8]) -> Result<()> {
    refuse_if_reserved(path)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).cannot("create", folder)?;
    }
    let mut file = File::create_new(path).cannot("create", path)?;
    file.write_all(contents).inspect_err(|_| _ = fs::remove_file(path)).cannot("write", path)
}

pub fn refuse_if_reserved(path: &Path) -> Result<()> {
    match path.iter().map(|name| name.to_string_lossy()).find(|it| os::files::is_reserved(it)) {
        Some(name) => Err(Error::new(
            format!("Windows keeps the name {name} for a device"),
            "Choose another name.",
        )),
        None => Ok(()),
    }
}

/// Replaces a file in one step, so that a failure leaves the old one whole.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let path = &real_path(path).cannot("replace", path)?;
    let draft = path.with_file_name(format!(".{}.{}", name(path), process::id()));
    create(&draft, contents)?;
    let replaced = fs::metadata(path)
        .and_then(|old| fs::set_permissions(&draft, old.permissions()))
        .and_then(|()| rename(&draft, path));
    replaced.inspect_err(|_| _ = fs::remove_file(&draft)).cannot("replace", path)
}

/// Replaces a file, or creates it if there is none.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    if path.is_file() { replace(path, contents) } else { create(path, contents) }
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A path with `/` between its names, which every system accepts.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

pub fn current_folder() -> Result<PathBuf> {
    os::files::current_folder().cannot("open", Path::new("."))
}

/// An absolute path whose folder has no links or `..`. The last name is kept as typed.
pub fn absolute(path: &Path) -> Result<PathBuf> {
    let path = current_folder()?.join(path);
    let tidy = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real_path(folder).map(|folder| folder.join(name)),
        _ => real_path(&path),
    };
    Ok(tidy.unwrap_or(path))
}

/// A path that works from the caller's directory: relative, if it is nearby.
pub fn shown(path: &Path) -> String {
    let here = os::files::current_folder().unwrap_or_default();
    let nearby = here.ancestors().take(4).filter(|base| base.parent().is_some()).enumerate();
    for (steps_up, base) in nearby {
        if let Ok(rest) = path.strip_prefix(base) {
            let relative = format!("{}{}", "../".repeat(steps_up), with_slashes(rest));
            return if relative.is_empty() { ".".to_owned() } else { relative };
        }
    }
    path.display().to_string()
}
