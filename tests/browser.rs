//! The exported functions in real browsers: `wasm-pack test --headless --chrome . --test browser`.
//!
//! They are called through the generated JavaScript bindings, as a page calls them.
#![cfg(target_arch = "wasm32")]

use js_sys::{Array, Error, Function, JSON, Promise, Reflect, Uint8Array};
use serde_json::{Value, json};
use spirv_inspector as _;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::Blob;

wasm_bindgen_test_configure!(run_in_browser);

const VERTEX: &[u8] = include_bytes!("../examples/generated/mesh.vert.spv");
const FRAGMENT: &[u8] = include_bytes!("../examples/generated/mesh.frag.spv");
const COMPUTE: &[u8] = include_bytes!("../examples/generated/histogram.comp.spv");

// The runner serves the bindings of this test's own instance under this name.
#[wasm_bindgen(inline_js = "export const bindings = () => import('/wasm-bindgen-test');")]
extern "C" {
    async fn bindings() -> JsValue;
}

fn member(object: &JsValue, name: &str) -> Function {
    Reflect::get(object, &name.into()).unwrap().dyn_into().expect(name)
}

async fn try_call(name: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    member(&bindings().await, name).apply(&JsValue::NULL, &Array::from_iter(arguments))
}

async fn call(name: &str, arguments: &[JsValue]) -> JsValue {
    try_call(name, arguments).await.unwrap()
}

/// The message of the `Error` that the call must throw.
async fn refusal(name: &str, arguments: &[JsValue]) -> String {
    let error: Error = try_call(name, arguments).await.unwrap_err().dyn_into().unwrap();
    assert_eq!(error.name(), "Error");
    error.message().into()
}

fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

fn js(value: Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap()
}

fn data(value: JsValue) -> Value {
    serde_json::from_str(&String::from(JSON::stringify(&value).unwrap())).unwrap()
}

async fn report(module: &[u8]) -> Value {
    data(call("inspect", &[bytes(module)]).await)
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

#[wasm_bindgen_test]
async fn inspect_reflects_a_compute_shader() {
    let report = report(COMPUTE).await;
    assert_eq!(report["header"]["version"], "1.3");
    assert_eq!(report["diagnostics"], json!([]));
    assert_eq!(report["entryPoints"][0]["executionModel"], "GLCompute");
    assert_eq!(report["entryPoints"][0]["workgroupSize"], json!([16, 16, 1]));
    assert_eq!(report["requirements"]["vulkan"]["minimumVersion"], "1.1");
}

#[wasm_bindgen_test]
async fn inspect_reads_either_byte_order() {
    let swapped: Vec<u8> = FRAGMENT.chunks(4).flat_map(|word| word.iter().rev()).copied().collect();
    let mut expected = report(FRAGMENT).await;
    expected["header"]["byteOrder"] = json!("big");
    assert_eq!(report(&swapped).await, expected);
}

#[wasm_bindgen_test]
async fn inspect_applies_a_specialization_and_refuses_a_bad_one() {
    let options = |value| js(json!({ "specialization": { "1": value } }));
    let report = data(call("inspect", &[bytes(FRAGMENT), options("0.25")]).await);
    let constants = report["specConstants"].as_array().unwrap();
    let cutoff = constants.iter().find(|constant| constant["specId"] == 1).unwrap();
    assert_eq!(cutoff["value"], "0.25");
    assert_contains(&refusal("inspect", &[bytes(FRAGMENT), options("half")]).await, "SpecId 1");
}

#[wasm_bindgen_test]
async fn a_module_cut_short_gives_what_can_be_read() {
    let report = report(&FRAGMENT[..FRAGMENT.len() - 10]).await;
    assert_eq!(report["entryPoints"][0]["name"], "main");
    assert_eq!(report["diagnostics"][0]["severity"], "error");
    assert!(report["diagnostics"][0]["byteOffset"].is_u64());
}

#[wasm_bindgen_test]
async fn what_is_not_spirv_is_refused_with_its_cause() {
    let glsl = include_bytes!("../examples/mesh.vert");
    for function in ["inspect", "disassemble"] {
        assert_contains(&refusal(function, &[bytes(&[])]).await, "empty");
        assert_contains(&refusal(function, &[bytes(glsl)]).await, "GLSL");
        assert_contains(&refusal(function, &["shader.spv".into()]).await, "Uint8Array");
    }
}

#[wasm_bindgen_test]
async fn disassembly_assembles_to_the_same_instructions() {
    const HEADER_BYTES: usize = 20;
    let friendly = call("disassemble", &[bytes(COMPUTE)]).await.as_string().unwrap();
    assert_contains(&friendly, "\n               OpExecutionMode %main LocalSize 16 16 1\n");
    let raw = call("disassemble", &[bytes(COMPUTE), js(json!({ "rawIds": true }))]).await;
    let assembled = Uint8Array::from(call("assemble", &[raw]).await).to_vec();
    assert_eq!(assembled[HEADER_BYTES..], COMPUTE[HEADER_BYTES..]);
}

#[wasm_bindgen_test]
async fn assemble_names_the_line_and_the_nearest_name() {
    let message = refusal("assemble", &["OpCapability Shader\nOpCapability Flaot64".into()]).await;
    assert_contains(&message.to_lowercase(), "line 2");
    assert_contains(&message, "Float64");
}

#[wasm_bindgen_test]
async fn lookup_goes_by_name_and_by_value() {
    assert_eq!(data(call("lookup", &["Capability".into(), "Float64".into()]).await)["value"], 10);
    assert_eq!(data(call("lookup", &["Capability".into(), 10.into()]).await)["name"], "Float64");
    assert!(call("lookup", &["Capability".into(), "Float65".into()]).await.is_undefined());
}

#[wasm_bindgen_test]
async fn check_device_lists_what_an_old_device_misses() {
    let device = js(json!({
        "capabilities": { "device": { "extensions": {}, "features": {} } },
        "profiles": { "VP_TEST_old": { "api-version": "1.0.0", "capabilities": ["device"] } },
    }));
    let check = data(call("checkDevice", &[bytes(COMPUTE), device]).await);
    assert_eq!(check["supported"], false);
    assert_contains(&check["missing"].to_string(), r#""version":"1.1""#);
    assert_contains(&refusal("checkDevice", &[bytes(COMPUTE), js(json!({}))]).await, "profile");
}

#[wasm_bindgen_test]
async fn inspect_pipeline_merges_the_stages() {
    let stages = Array::of2(&bytes(VERTEX), &bytes(FRAGMENT));
    let pipeline = data(call("inspectPipeline", &[stages.into()]).await);
    let descriptors = pipeline["descriptors"].as_array().unwrap();
    let slots: Vec<Value> = descriptors.iter().map(|it| json!([it["set"], it["binding"]])).collect();
    assert_eq!(json!(slots), json!([[0, 0], [0, 1], [1, 0], [1, 1], [1, 2]]));
    assert_eq!(pipeline["diagnostics"], json!([]));
}

#[wasm_bindgen_test]
async fn diff_is_blind_to_id_numbers_alone() {
    let renumbered = call("assemble", &[call("disassemble", &[bytes(VERTEX)]).await]).await;
    assert_eq!(data(call("diff", &[bytes(VERTEX), renumbered]).await)["identical"], true);
    assert_eq!(data(call("diff", &[bytes(VERTEX), bytes(FRAGMENT)]).await)["identical"], false);
}

#[wasm_bindgen_test]
async fn a_module_opened_from_a_blob_gives_the_same_report() {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&bytes(FRAGMENT))).unwrap();
    let read = JsFuture::from(Promise::from(call("readBlob", &[blob.into()]).await)).await.unwrap();
    let class = member(&bindings().await, "Module");
    let module = Reflect::construct(&class, &Array::of1(&read)).unwrap();
    assert_eq!(data(member(&module, "report").call0(&module).unwrap()), report(FRAGMENT).await);
    member(&module, "free").call0(&module).unwrap();
}
