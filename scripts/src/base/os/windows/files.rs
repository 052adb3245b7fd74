//! Files on Windows.

use std::env;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::base::hash;

pub const CLOCK_TICK: Duration = Duration::from_millis(20);
/// Without it, a folder cannot be opened.
const BACKUP_SEMANTICS: u32 = 0x0200_0000;
/// Those of `PATHEXT` that can be started with no other program named.
const STARTABLE: [&str; 4] = ["com", "exe", "bat", "cmd"];

/// `BY_HANDLE_FILE_INFORMATION`. A pair is the high half and then the low one.
#[repr(C)]
#[derive(Default)]
struct Information {
    attributes_times_and_volume: [u32; 8],
    size: [u32; 2],
    links: u32,
    index: [u32; 2],
}

/// `FILE_BASIC_INFO`. Times are in steps of 100 ns, from 1601.
#[repr(C)]
#[derive(Default)]
struct Times {
    created_and_read: [u64; 2],
    written: u64,
    changed: u64,
    attributes: u32,
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetFileInformationByHandle(file: BorrowedHandle, found: &mut Information) -> i32;
    fn GetShortPathNameW(long: *const u16, short: *mut u16, room: u32) -> u32;
    fn GetFileInformationByHandleEx(
        file: BorrowedHandle,
        class: i32,
        found: &mut Times,
        size: u32,
    ) -> i32;
}

/// Its number, its size, and when it last changed.
pub fn state_of(path: &Path) -> Option<(u64, u64, Duration)> {
    const BASIC_INFO: i32 = 0;
    const STEPS_BEFORE_1970: u64 = 116_444_736_000_000_000;
    const READ_ATTRIBUTES: u32 = 0x80;
    let file = File::options()
        .access_mode(READ_ATTRIBUTES)
        .custom_flags(BACKUP_SEMANTICS)
        .open(path)
        .ok()?;
    let mut information = Information::default();
    let mut times = Times::default();
    // SAFETY: the class and the size are those of the structure.
    let has_times = unsafe {
        GetFileInformationByHandleEx(
            file.as_handle(),
            BASIC_INFO,
            &mut times,
            size_of::<Times>() as u32,
        )
    };
    if has_times == 0 || GetFileInformationByHandle(file.as_handle(), &mut information) == 0 {
        return None;
    }
    // A FAT disk knows only when a file was written.
    let steps = if times.changed == 0 { times.written } else { times.changed };
    let changed = Duration::from_nanos(steps.saturating_sub(STEPS_BEFORE_1970).saturating_mul(100));
    let joined = |[high, low]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
    Some((joined(information.index), joined(information.size), changed))
}

/// Without links, and without the `\\?\` that people and compilers do not expect.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    let Some(rest) = real.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else {
        return Ok(real);
    };
    Ok(rest.strip_prefix(r"UNC\").map_or(rest.to_owned(), |share| format!(r"\\{share}")).into())
}

/// Its short name, if it has other letters, which gcc may be unable to open.
pub fn in_ascii(path: &Path) -> PathBuf {
    if path.as_os_str().is_ascii() {
        return path.to_owned();
    }
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: the first ends with a zero, and the second has the room that it is told of.
    match unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) } {
        length @ 1..1024 => String::from_utf16_lossy(&short[..length as usize]).into(),
        _ => path.to_owned(),
    }
}

/// Spelt as `real_path` spells it, whatever the user typed to get there.
pub fn current_folder() -> io::Result<PathBuf> {
    let here = env::current_dir()?;
    Ok(real_path(&here).unwrap_or(here))
}

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    STARTABLE.iter().any(|it| extension.eq_ignore_ascii_case(it)) && path.is_file()
}

/// The executable that this path stands for, with one of `PATHEXT`'s extensions if it needs one.
pub fn runnable(path: &Path) -> Option<PathBuf> {
    let extensions = env::var("PATHEXT").unwrap_or(".com;.exe;.bat;.cmd".into()).to_lowercase();
    for extension in [""].into_iter().chain(extensions.split(';')) {
        let mut name = path.as_os_str().to_owned();
        name.push(extension);
        if is_executable(name.as_ref()) {
            return Some(name.into());
        }
    }
    None
}

/// It names a device, with any extension.
pub fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}

/// A file that is being deleted denies access until its last handle is closed.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

pub fn is_temporary(error: &io::Error) -> bool {
    const FOLDER_NOT_EMPTY: i32 = 145;
    is_held_open(error) || error.raw_os_error() == Some(FOLDER_NOT_EMPTY)
}

/// Sets the date of a file or a folder to now.
pub fn touch(path: &Path) -> io::Result<()> {
    const WRITE_ATTRIBUTES: u32 = 0x100;
    let file =
        File::options().access_mode(WRITE_ATTRIBUTES).custom_flags(BACKUP_SEMANTICS).open(path)?;
    file.set_modified(SystemTime::now())
}

/// Removes what a run left in its folder.
pub fn empty_folder(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let remove = if entry.file_type()?.is_dir() { fs::remove_dir_all } else { fs::remove_file };
        remove(entry.path())?;
    }
    Ok(())
}

/// A folder cannot be locked, so a scratch file stands for it, which only one may have open.
pub fn try_to_lock(folder: &Path) -> io::Result<File> {
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let name = format!(".judge-lock-{}", hash::short(folder.as_os_str().as_encoded_bytes()));
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    options.open(env::temp_dir().join(name)).map_err(|error| match is_held_open(&error) {
        true => io::ErrorKind::WouldBlock.into(),
        false => error,
    })
}

pub fn is_from_shell(_path: &Path) -> bool {
    false
}

/// The folder for scratch files is the user's own already.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

/// The caller's stdin, with no buffer in between.
pub fn stdin() -> io::Result<File> {
    Ok(io::stdin().as_handle().try_clone_to_owned()?.into())
}

pub fn outputs_are_merged() -> bool {
    (io::stdout().is_terminal() && io::stderr().is_terminal())
        || io::stdout().as_raw_handle() == io::stderr().as_raw_handle()
}

/// This moves the position that a child process shares, so no child may be writing.
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

pub fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    let mut written = 0;
    while written < bytes.len() {
        written += file.seek_write(&bytes[written..], offset + written as u64)?;
    }
    Ok(())
}

pub fn memory_file() -> Option<(File, PathBuf)> {
    None
}
