name: Elastic Node V5 SE
device: ice40up5k
interface: spi
clock_mhz: 16
pins:
  clk: 35
  spi_clk: 4
  spi_ss_n: 6
  spi_mosi: 3
  spi_miso: 9
  busy: 11
# The SG48 package's configuration pins. They are used only for weights that are loaded after configuration.
flash_pins:
  flash_clk: 15
  flash_ss_n: 16
  flash_mosi: 14
  flash_miso: 17
