//! What Windows does to a program for Ctrl-C, and when its console is closed.

#![allow(unsafe_code, reason = "the standard library cannot send these events")]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::{mem, ptr};

use windows_sys::Win32::System::Console::{CTRL_C_EVENT, CTRL_CLOSE_EVENT};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
use windows_sys::Win32::System::Threading::{
    CreateRemoteThread, INFINITE, LPTHREAD_START_ROUTINE, WaitForSingleObject,
};
use windows_sys::core::s;

pub(crate) fn press_ctrl_c(child: &Child) {
    handle(child, CTRL_C_EVENT);
}

/// The process is ended as soon as its handler returns.
pub(crate) fn close(child: &mut Child) {
    handle(child, CTRL_CLOSE_EVENT);
    let _ = child.kill();
}

/// Runs the child's handlers on a new thread, as its console would, and waits for that thread. A
/// real event would reach the test as well, which shares the console.
fn handle(child: &Child, event: u32) {
    // SAFETY: `CtrlRoutine` is a thread's start routine, at the same address in every process.
    unsafe {
        let routine = GetProcAddress(GetModuleHandleA(s!("kernelbase.dll")), s!("CtrlRoutine"));
        let routine: LPTHREAD_START_ROUTINE = mem::transmute(routine.unwrap());
        let (process, event) = (child.as_raw_handle(), ptr::without_provenance(event as usize));
        let thread =
            CreateRemoteThread(process, ptr::null(), 0, routine, event, 0, ptr::null_mut());
        assert!(!thread.is_null(), "{}", std::io::Error::last_os_error());
        WaitForSingleObject(OwnedHandle::from_raw_handle(thread).as_raw_handle(), INFINITE);
    }
}
