#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spirv_inspector::fuzzing::binary(bytes));
