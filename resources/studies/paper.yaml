# The three experiments of Ling et al.: FP32 models, quantised models, and 48 circuits on both FPGAs.
# Run it as: softsensor run paper --data DS1.csv
split: shuffled  # As they split, though with other rows.
train:
  preset: paper
  baseline-restarts: 5  # They keep the best of 100.
hardware:
  build: all
