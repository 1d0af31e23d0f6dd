# Implements `./run train ARGS...` and `./run test training`. PyTorch is in a separate conda
# environment, which no other command installs.

# Builds the CLI, the lexicons and the anyswipe_native module, then activates that environment.
prepare_training() {
  build_cli
  build_native anyswipe_native
  use_environment training/environment.yml python
  export PYTHONPATH=$root/training:$root/build/native/python
}

train() {
  prepare_training
  cd "$caller"
  exec python -m anyswipe_training "$@"
}

# Runs the tests that need PyTorch. The subshell keeps the environment from affecting the caller.
check_training() (
  prepare_training
  # Without PyTorch the tests would be skipped, and the check would pass.
  python -c 'import torch' || exit_with_error "cannot import torch: install training/environment.yml"
  OMP_NUM_THREADS=1 python -m pytest tests/training/pytorch
)
