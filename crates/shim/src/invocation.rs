//! How this process was started, and starting it again under another program.

use core::ffi::{CStr, c_char};
use core::{ptr, slice};

use rustix::fs;
use rustix::mm::{self, MapFlags, ProtFlags};

use crate::runtime::{self, Strings};

const AT_NULL: usize = 0;
const AT_EXECFN: usize = 31;

pub struct Invocation {
    arguments: &'static [*const c_char],
    environment: &'static [*const c_char],
    /// The path that was given to `execve`.
    file: &'static CStr,
}

/// What to execute to get this same process again.
pub struct Program {
    pub file: &'static CStr,
    pub arguments: &'static [*const c_char],
}

impl Invocation {
    /// # Safety
    /// The vectors must be the process's initial ones, which the auxiliary vector follows.
    pub unsafe fn new(arguments: Strings, environment: Strings) -> Option<Self> {
        // SAFETY: each vector is read up to its terminator, and all last as long as the process.
        unsafe {
            let (arguments, environment) = (until_null(arguments)?, until_null(environment)?);
            let auxiliary = environment.as_ptr().add(environment.len() + 1).cast::<[usize; 2]>();
            let [_, file] = (0..)
                .map(|index| *auxiliary.add(index))
                .take_while(|&[key, _]| key != AT_NULL)
                .find(|&[key, _]| key == AT_EXECFN)?;
            Some(Self { arguments, environment, file: CStr::from_ptr(file as *const c_char) })
        }
    }

    /// The value of the variable whose name and equals sign are `prefix`.
    pub fn variable(&self, prefix: &[u8]) -> Option<&'static [u8]> {
        texts(self.environment).find_map(|entry| entry.to_bytes().strip_prefix(prefix))
    }

    pub fn program(&self) -> Option<Program> {
        let identity = |path| fs::stat(path).ok().map(|stat| (stat.st_dev, stat.st_ino));
        let first = if identity(self.file)? == identity(c"/proc/self/exe")? {
            0
        } else {
            // A script. The kernel put its interpreter, and perhaps one option, before its path.
            1 + texts(self.arguments).skip(1).take(2).position(|argument| argument == self.file)?
        };
        // The agent would look a bare name up in PATH, which `execve` did not.
        let is_path = self.file.to_bytes().contains(&b'/');
        let arguments = self.arguments.get(first..)?;
        (is_path && !arguments.is_empty()).then_some(Program { file: self.file, arguments })
    }

    /// Becomes `file options... arguments...`, with the same environment. Returns only on failure.
    pub fn execute(
        &self,
        file: &CStr,
        options: &[&CStr],
        arguments: &[*const c_char],
    ) -> Option<()> {
        let words = [file].into_iter().chain(options.iter().copied()).map(CStr::as_ptr);
        let words = vector(words.chain(arguments.iter().copied()))?;
        // SAFETY: both vectors end in null.
        unsafe { runtime::execve(file.as_ptr(), words, self.environment.as_ptr()) };
        None
    }

    /// Starts this process again, with the variable that `prefix` begins set to a list with colons,
    /// or without it if the list is empty. Returns only on failure.
    pub fn restart_with<'a>(
        &self,
        prefix: &'a [u8],
        entries: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Option<()> {
        let program = self.program()?;
        let list = entries.flat_map(|entry| [b':'].iter().chain(entry)).skip(1);
        let variable = allocate(prefix.iter().chain(list.clone()).copied().chain([0]))?;
        let others = texts(self.environment).filter(|it| !it.to_bytes().starts_with(prefix));
        let changed = list.clone().next().map(|_| variable.cast());
        let environment = vector(others.map(CStr::as_ptr).chain(changed))?;
        let arguments = vector(program.arguments.iter().copied())?;
        // SAFETY: both vectors end in null.
        unsafe { runtime::execve(program.file.as_ptr(), arguments, environment) };
        None
    }
}

fn vector(words: impl Iterator<Item = *const c_char> + Clone) -> Option<Strings> {
    allocate(words.chain([ptr::null()]))
}

/// The memory is never freed, since `execve` follows.
fn allocate<T>(items: impl Iterator<Item = T> + Clone) -> Option<*const T> {
    let bytes = items.clone().count() * size_of::<T>();
    let access = ProtFlags::READ | ProtFlags::WRITE;
    // SAFETY: the fresh mapping is aligned to a page, and has room for every item.
    unsafe {
        let start = mm::mmap_anonymous(ptr::null_mut(), bytes, access, MapFlags::PRIVATE).ok()?;
        items.enumerate().for_each(|(index, item)| start.cast::<T>().add(index).write(item));
        Some(start.cast())
    }
}

unsafe fn until_null(vector: Strings) -> Option<&'static [*const c_char]> {
    // SAFETY: the caller's vector ends in null.
    (!vector.is_null()).then(|| unsafe {
        let length = (0..).take_while(|&index| !(*vector.add(index)).is_null()).count();
        slice::from_raw_parts(vector, length)
    })
}

fn texts(vector: &'static [*const c_char]) -> impl Iterator<Item = &'static CStr> + Clone {
    // SAFETY: only the vectors of an `Invocation` come here, and they hold C strings.
    vector.iter().map(|&text| unsafe { CStr::from_ptr(text) })
}
