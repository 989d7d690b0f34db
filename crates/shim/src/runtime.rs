//! The little that a C library would provide.
//!
//! The accesses are volatile, or the compiler would turn each loop into a call to itself.

use core::arch::asm;
use core::ffi::{c_char, c_int};

/// A vector of C strings that ends in a null pointer.
pub type Strings = *const *const c_char;

/// Returns only on failure.
pub unsafe fn execve(file: *const c_char, arguments: Strings, environment: Strings) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the caller's pointers are valid, and the clobbered registers are declared.
    unsafe {
        asm!("syscall", inout("rax") 59_usize => _, in("rdi") file, in("rsi") arguments,
            in("rdx") environment, out("rcx") _, out("r11") _, options(nostack));
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above.
    unsafe {
        asm!("svc 0", in("x8") 221_usize, inout("x0") file => _, in("x1") arguments,
            in("x2") environment, options(nostack));
    }
}

/// Nothing in the shim panics. If it did, a crash would be plainer than a hang.
#[panic_handler]
fn crash(_: &core::panic::PanicInfo) -> ! {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction raises SIGILL.
    unsafe {
        asm!("ud2", options(noreturn))
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above.
    unsafe {
        asm!("udf #0", options(noreturn))
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    // SAFETY: the contract of C's function.
    (0..length).for_each(|at| unsafe { to.add(at).write_volatile(from.add(at).read()) });
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut u8, byte: c_int, length: usize) -> *mut u8 {
    // SAFETY: the contract of C's function.
    (0..length).for_each(|at| unsafe { to.add(at).write_volatile(byte as u8) });
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(one: *const u8, other: *const u8, length: usize) -> c_int {
    // SAFETY: the contract of C's function.
    let byte = |bytes: *const u8, at| c_int::from(unsafe { bytes.add(at).read_volatile() });
    (0..length).map(|at| byte(one, at) - byte(other, at)).find(|&gap| gap != 0).unwrap_or(0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bcmp(one: *const u8, other: *const u8, length: usize) -> c_int {
    // SAFETY: the contract of C's function.
    unsafe { memcmp(one, other, length) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strlen(text: *const u8) -> usize {
    // SAFETY: the contract of C's function.
    (0..).take_while(|&at| unsafe { text.add(at).read_volatile() } != 0).count()
}
