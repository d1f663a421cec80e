//! The exports of `crate::view::graphs`.

use wasm_bindgen::prelude::*;

use super::boundary::{to_js, variant};
use super::module::OpenModule;
use crate::view::graphs::{Extent, graph, node_of};

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The node that stands for an instruction: its block's label, its function, or itself.
    /// @internal
    #[wasm_bindgen(js_name = graphNode)]
    pub fn graph_node(
        &self,
        #[wasm_bindgen(unchecked_param_type = "GraphKind")] kind: &str,
        instruction: u32,
    ) -> Result<Option<u32>, JsError> {
        Ok(node_of(&self.module, variant(kind)?, instruction))
    }

    /// Up to `nodes` nodes around an instruction, and some more around each of `expanded`; 200 at
    /// most. `null` if the instruction has no node.
    #[wasm_bindgen(unchecked_return_type = "Graph | null")]
    pub fn graph(
        &self,
        #[wasm_bindgen(unchecked_param_type = "GraphKind")] kind: &str,
        instruction: u32,
        nodes: usize,
        expanded: &[u32],
    ) -> Result<JsValue, JsError> {
        to_js(&graph(&self.module, variant(kind)?, instruction, Extent { nodes, expanded }))
    }
}
