//! What a file that is not SPIR-V looks like, and what to do about it.

use std::borrow::Cow;

use super::c_tokens::Tokens;
use super::embedded::magic_numbers;

const DIRECTX: &str =
    "it looks like DXIL or DXBC, which are for Direct3D. Compile the HLSL with `dxc -spirv`.";
const LLVM: &str = "it looks like LLVM bitcode or IR. Translate it with `llvm-spirv`.";
const ARCHIVE: &str = "it looks like an archive or a compressed file. Unpack it, and open the .spv inside.";
const WEB_PAGE: &str = "it looks like an HTML page, such as a server's error page or a file viewer. \
                        Check the address, and use the one of the raw file.";
const GLSL: &str = "it looks like GLSL source. Compile it with `glslang -V` or `glslc`, and open the result.";
const OPENCL: &str = "it looks like OpenCL C source. Compile it with `clspv` or `clang --target=spirv64`, and open the result.";

/// How files start.
const SIGNATURES: [(&[&[u8]], &str); 8] = [
    (&[b"DXBC", b"DXIL"], DIRECTX),
    (&[b"BC\xc0\xde", b"\xde\xc0\x17\x0b", b"; ModuleID"], LLVM),
    (
        &[
            b"PK\x03\x04",
            b"\x1f\x8b",
            b"\x28\xb5\x2f\xfd",
            b"\xfd7zXZ",
            b"7z\xbc\xaf",
            b"BZh",
            b"Rar!",
            b"!<arch>",
        ],
        ARCHIVE,
    ),
    (&[b"version https://git-lfs"], "it is a Git LFS pointer. Fetch the real file with `git lfs pull`."),
    (
        &[b"MTLB"],
        "it looks like a Metal library, which holds no SPIR-V. Open the .spv that it was made from.",
    ),
    (&[b"LOMS"], "it looks like SMOL-V, a compressed form. Decode it with `smolv::Decode`."),
    (
        &[b"// Module Version"],
        "it is the listing of `glslang -H`, which is not assembly. Open the .spv itself.",
    ),
    (
        &[b"\x03\x02#\x07"],
        "it was, until it was saved as text, which loses bytes. PowerShell's `>` does that: use the compiler's `-o`.",
    ),
];

const TAR_MARK_OFFSET: usize = 257;

/// Words that give a language away, in the order in which to trust them.
const LANGUAGES: [(&str, &str); 7] = [
    (
        "metal_stdlib metal",
        "it looks like Metal source (MSL), which does not compile to SPIR-V. Open the .spv that it was made from.",
    ),
    ("gl_Position gl_FragColor gl_FragCoord gl_GlobalInvocationID layout", GLSL),
    ("__kernel __global get_global_id", OPENCL),
    (
        "cbuffer numthreads SV_Target SV_TARGET SV_Position SV_POSITION Texture2D RWStructuredBuffer float2 float3 float4",
        "it looks like HLSL or Slang source. Compile it with `dxc -spirv` or `slangc -target spirv`, and open the result.",
    ),
    ("vec2 vec3 vec4 uniform", GLSL),
    ("kernel", OPENCL),
    ("main", "it looks like source code. Compile it to SPIR-V, and open the result."),
];

/// How much of a text is searched for those words.
const SEARCHED_BYTES: usize = 16 << 10;

/// What the file is, if its first bytes leave no doubt.
pub(super) fn by_signature(bytes: &[u8]) -> Option<&'static str> {
    if bytes.trim_ascii().is_empty() {
        return Some("it is empty. Check that the compiler or the download has finished without an error.");
    }
    if bytes.get(TAR_MARK_OFFSET..).is_some_and(|rest| rest.starts_with(b"ustar")) && bytes.contains(&0) {
        return Some(ARCHIVE);
    }
    let found = SIGNATURES.iter().find(|(starts, _)| starts.iter().any(|start| bytes.starts_with(start)));
    found.map(|(_, advice)| *advice)
}

/// The best guess at a file that holds none of the text forms.
pub(super) fn by_content(bytes: &[u8]) -> Cow<'static, str> {
    if let Some(offset) = magic_numbers(bytes).next() {
        return format!(
            "it does not start with the magic number 0x07230203, and though it has it at byte {offset}, \
             no module follows there. If the file holds compressed modules, unpack them first."
        )
        .into();
    }
    let start = &bytes[..bytes.len().min(SEARCHED_BYTES)];
    let guess = if start.contains(&0) { None } else { by_text(start) };
    guess
        .unwrap_or(
            "it does not start with the magic number 0x07230203, and is not SPIR-V assembly, \
             nor an array, hex dump or base64 that starts with that number. Open a compiled .spv file.",
        )
        .into()
}

fn by_text(text: &[u8]) -> Option<&'static str> {
    let words: Vec<_> = Tokens::new(text).map(|token| token.text).collect();
    let has = |wanted: &str| words.contains(&wanted.as_bytes());
    match words[..] {
        [b"<", ..] => Some(WEB_PAGE),
        [b"{" | b"[", b"{" | b"}" | [b'"', ..], ..] => {
            Some("it looks like JSON, such as a report or a device description. Open the .spv itself.")
        }
        [b"#", b"version", ..] => Some(GLSL),
        [[b'0', b'0', b'0', b'0', b'0', b'0', ..], ..] => Some(
            "it looks like a dump, but of another kind of file or in an unusual format. \
             Dump the .spv with plain `xxd`.",
        ),
        _ if words.windows(2).any(is_wgsl_attribute) => {
            Some("it looks like WGSL source. Compile it with `naga` or `tint`, and open the result.")
        }
        // The array that `dxc -Fh` or fxc writes for Direct3D starts with "DXBC".
        _ if words.windows(6).any(|run| {
            matches!(run, [b"{", b"0x44", _, b"0x58", _, b"0x42"] | [b"{", b"68", _, b"88", _, b"66"])
        }) =>
        {
            Some(DIRECTX)
        }
        _ => LANGUAGES.iter().find(|(marks, _)| marks.split(' ').any(has)).map(|(_, advice)| *advice),
    }
}

fn is_wgsl_attribute(words: &[&[u8]]) -> bool {
    matches!(words, [b"@", b"vertex" | b"fragment" | b"compute" | b"group" | b"location"])
}
