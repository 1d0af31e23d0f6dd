# Dependencies of `./run train` and `./run test training`. The Python version must match
# ../environment.yml, whose Python compiles the anyswipe_native extension module.
name: anyswipe-training
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pytorch-cpu
  - numpy
  - onnx
  - onnxscript
  - onnxruntime=*=*cpu
  - pytest
  - wordfreq
