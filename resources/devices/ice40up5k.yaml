name: iCE40UP5K
family: ice40
part: iCE40UP5K-SG48I
nextpnr_device: up5k
package: sg48
clock_mhz: 16
price_eur: 6.96  # As Ling et al. give it.
default_board: elastic-node-v5-se
luts: 5280  # Logic cells: a LUT4 and a flip-flop each.
flip_flops: 5280
dsps: 8
ram_blocks: 30
large_ram_blocks: 4
power:  # docs/power.md says where each comes from.
  static_mw: 0.667
  static_uw_per_lut: 0.05
  static_uw_per_ram_block: 17.2
  clock_pj: 39.4
  flip_flop_pj: 0.02
  toggle_pj: 0.25
  highest_toggle_pj: 1.4
  dsp_pj: 8
  ram_read_pj: 4
  large_ram_read_pj: 12
  fitted_error: 0.18
  extrapolated_error: 0.5
