name: iCEBreaker
device: ice40up5k
interface: spi
clock_mhz: 12
pins:  # PMOD 1A, in the usual order of an SPI Pmod.
  clk: 35
  spi_ss_n: 4
  spi_mosi: 2
  spi_miso: 47
  spi_clk: 45
  busy: 3
flash_pins:
  flash_clk: 15
  flash_ss_n: 16
  flash_mosi: 14
  flash_miso: 17
