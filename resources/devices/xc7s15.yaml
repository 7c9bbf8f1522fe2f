name: XC7S15
family: xilinx7
part: xc7s15ftgb196-2
clock_mhz: 100
price_eur: 22.58  # As Ling et al. give it.
default_board: elastic-node-v5
luts: 8000
flip_flops: 16000
dsps: 20
ram_blocks: 10  # Of 36 kbit. Each splits into two.
power:  # docs/power.md says where each comes from.
  static_mw: 30.22
  static_uw_per_lut: 0
  static_uw_per_ram_block: 130.4
  clock_pj: 56.4
  flip_flop_pj: 0.03
  toggle_pj: 0.25
  highest_toggle_pj: 0.38
  dsp_pj: 7
  ram_read_pj: 20
  large_ram_read_pj: 0
  fitted_error: 0.15
  extrapolated_error: 0.5
