# Pinned tools. `npm start` and `npm test` install those that they miss into a cache outside the
# checkout (see tools/setup). `micromamba create -f environment.yml` gives all of them at once.
name: spirv-inspector
channels:
  - conda-forge
dependencies:
  # Building
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - wasm-pack=0.14.0
  - binaryen=121
  # The sources of the generated tables
  - spirv-headers=1.4.350.0
  - libvulkan-headers=1.4.341.0
  # Testing
  - firefox=157
  - geckodriver=0.37.1
  - spirv-tools=2026.2
  - glslang=16.6.0
  - mdbook=0.5.2
  - mkdocs=1.6.1
  - sphinx=9.1.0
