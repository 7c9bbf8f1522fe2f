# The three synthetic records side by side, with the best model of each built both ways for both FPGAs.
data:
  - example: synthetic-venturi-1
  - example: synthetic-venturi-2
  - example: synthetic-venturi-3
train:
  layers: [4, 5]
  neurons: [10, 30]
  bits: [32, 8, 4]
hardware:
  architectures: [parallel, sequential]
