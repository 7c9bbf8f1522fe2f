name: Elastic Node V5
device: xc7s15
interface: spi
clock_mhz: 100
pins:
  clk: H11
  spi_clk: N11
  spi_ss_n: P12
  spi_mosi: P11
  spi_miso: M12
  busy: L12
