//! Replacing a folder as a whole, so that a reader finds the old files or the new ones.

use std::path::{Path, PathBuf};

use crate::base::error::{Context, Result};
use crate::base::files;
use crate::base::os::files::rename;

/// Where the new files are gathered. It is hidden, so nothing takes it for cases.
pub fn incoming(folder: &Path) -> PathBuf {
    folder.with_file_name(format!(".{}.new", files::name(folder)))
}

/// Where the old files are after the swap.
pub fn outgoing(folder: &Path) -> PathBuf {
    folder.with_file_name(format!(".{}.old", files::name(folder)))
}

pub fn swap(folder: &Path) -> Result<()> {
    if folder.exists() {
        rename(folder, &outgoing(folder)).cannot("replace", folder)?;
    }
    match rename(&incoming(folder), folder) {
        // A reader has finished it meanwhile.
        Err(_) if folder.exists() && !incoming(folder).exists() => Ok(()),
        renamed => renamed.cannot("create", folder),
    }
}

/// Completes a swap that was killed between its two steps.
pub fn finish(folder: &Path) {
    if outgoing(folder).exists() && !folder.exists() {
        _ = rename(&incoming(folder), folder);
    }
}
