# What only `./run test datasets` needs: Hugging Face's loader, to check that it reads an export.
name: anyswipe-datasets
channels: [conda-forge, nodefaults]
dependencies:
  - datasets=5
  - pytest
