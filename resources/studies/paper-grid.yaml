# The 64 models of Ling et al., trained their way, once per fold. Give it data with --data.
train:
  preset: paper
  recipe: paper
hardware:
  architectures: [sequential]
