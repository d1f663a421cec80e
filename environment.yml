# Tools for machines that have micromamba, mamba or conda. tools/setup.mjs installs them into its cache.
name: spirv-inspector
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - wasm-pack=0.14.0
  - binaryen=121
  - firefox=157
  - geckodriver=0.37.1
  - spirv-tools=2026.2
  - glslang=16.6.0
  - spirv-headers=1.4.350.0
  - libvulkan-headers=1.4.341.0
