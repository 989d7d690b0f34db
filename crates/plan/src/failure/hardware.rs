//! Tells a device's fault from the program's, by the words of the driver and its libraries.

use crate::observed::Cause;

/// In lower case.
const PHRASES: [&str; 20] = [
    "uncorrectable ecc",
    "ecc error",
    "ecc_uncorrectable",
    "eccuncorrectable",
    "uncorrectable nvlink",
    "nvlink_uncorrectable",
    "fallen off the bus",
    "gpu is lost",
    "gpu_is_lost",
    "gpu requires reset",
    "unable to determine the device handle",
    "no cuda-capable device is detected",
    "no cuda gpus are available",
    "cuda_error_no_device",
    "cuda-capable device(s) is/are busy or unavailable",
    "cuda-capable devices are busy or unavailable",
    "cuda_error_device_unavailable",
    "cuda driver initialization failed",
    "cuda unknown error",
    "failed to initialize nvml",
];
/// The Xid errors that NVIDIA puts down to the device. A program's own, such as 13, 31 and 43, aren't.
const XIDS: [u32; 13] = [48, 62, 63, 64, 74, 79, 92, 94, 95, 119, 120, 140, 143];
/// Where there is no exception to read, only the log's last few lines can have ended the program.
const LAST_LINES: usize = 8;

pub(super) fn is_to_blame(cause: &Cause) -> bool {
    match cause.process.as_ref().and_then(|it| it.exception.as_deref()) {
        Some(exception) => names_a_fault(exception),
        None => {
            let lines = cause.last_lines.as_deref().unwrap_or_default().lines().rev();
            let lines = lines.filter(|it| !is_backtrace(it)).take(LAST_LINES);
            lines.filter(|it| !is_probe(it)).any(names_a_fault)
        }
    }
}

/// NCCL's watchdog aborts the process, and C++ backtraces follow its error.
fn is_backtrace(line: &str) -> bool {
    line.trim().is_empty() || line.contains("frame #") || line.contains("Exception raised from")
}

/// TensorFlow and JAX log this wherever they run without a GPU, and go on.
fn is_probe(line: &str) -> bool {
    line.contains("cuInit")
}

fn names_a_fault(text: &str) -> bool {
    let text = text.to_lowercase();
    PHRASES.iter().any(|it| text.contains(it)) || xid(&text).is_some_and(|it| XIDS.contains(&it))
}

/// As in `Xid (PCI:0000:3b:00): 79, ...` or `Xid 79`.
fn xid(text: &str) -> Option<u32> {
    let is_word = |&(at, _): &(usize, &str)| !text.split_at(at).0.ends_with(char::is_alphanumeric);
    let (_, rest) = text.split_at(text.match_indices("xid").find(is_word)?.0);
    let rest = rest.split_once("):").map_or(rest, |(_, number)| number);
    rest.split(|it: char| !it.is_ascii_digit()).find(|it| !it.is_empty())?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(last_lines: &str) -> bool {
        let mut cause = Cause::default();
        cause.last_lines = Some(last_lines.to_owned());
        is_to_blame(&cause)
    }

    #[test]
    fn a_devices_errors_are_hardware() {
        for text in [
            "RuntimeError: CUDA error: uncorrectable ECC error encountered\nCompile with DSA",
            "NVRM: Xid (PCI:0000:3b:00): 79, pid=1, GPU gone",
            "got Xid 48 on GPU 3",
            "Unable to determine the device handle for GPU0: GPU is lost",
            "CUDA error: CUDA-capable device(s) is/are busy or unavailable",
        ] {
            assert!(after(text), "{text}");
        }
    }

    #[test]
    fn an_error_is_found_above_the_backtraces_of_an_abort() {
        let frames = "frame #0: c10::Error::Error(...)\n".repeat(9);
        let backtrace = format!("\nException raised from check at a.cpp:43:\n{frames}").repeat(2);
        assert!(after(&format!("  what():  CUDA error: uncorrectable ECC error\n{backtrace}")));
    }

    #[test]
    fn a_programs_own_errors_are_not() {
        for text in [
            "RuntimeError: CUDA error: an illegal memory access was encountered",
            "CUDA error: device-side assert triggered",
            "NVRM: Xid (PCI:0000:48:00): 31, pid=79, MMU Fault",
            "torch.OutOfMemoryError: CUDA out of memory",
            "KeyError: 'taxid' in row 79",
            "failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected\nbye",
        ] {
            assert!(!after(text), "{text}");
        }
    }
}
