//! The host imports as safe functions, for code that is linked into modules.

macro_rules! guest_bindings {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($param:ident: $ty:ty),*) $(reads $input:ident)? $(writes $output:ident)? $(-> $result:ty)?;
    )*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($param: $ty,)* $($input: &[u8],)? $($output: &mut [u8],)?) $(-> $result)? {
            // An attribute cannot name `MODULE`.
            #[link(wasm_import_module = "medlar")]
            unsafe extern "C" {
                fn $name(
                    $($param: $ty,)* $($input: *const u8, _: usize,)? $($output: *mut u8, _: usize,)?
                ) $(-> $result)?;
            }
            // SAFETY: the host touches no memory but the ranges that it is given, and only during the call.
            unsafe { $name($($param,)* $($input.as_ptr(), $input.len(),)? $($output.as_mut_ptr(), $output.len(),)?) }
        }
    )*};
}

crate::host_imports!(guest_bindings);
