// Yosys has no behaviour for the 7 series' block RAM. This models it as far as a ROM uses it: reads, without the
// output register. The layout follows the 7 Series FPGAs Memory Resources guide (UG473).
module {{name}} (
    input CLKARDCLK, CLKBWRCLK, ENARDEN, ENBWREN, REGCEAREGCE, REGCEB,
    input RSTRAMARSTRAM, RSTRAMB, RSTREGARSTREG, RSTREGB,
    input [15:0] ADDRARDADDR, ADDRBWRADDR,
    input [{{portBytes}}*8-1:0] DIADI, DIBDI,
    input [{{portBytes}}-1:0] DIPADIP, DIPBDIP, WEA,
    input [{{portBytes}}*2-1:0] WEBWE,
    output [{{portBytes}}*8-1:0] DOADO, DOBDO,
    output [{{portBytes}}-1:0] DOPADOP, DOPBDOP
);
  parameter RAM_MODE = "TDP", WRITE_MODE_A = "", WRITE_MODE_B = "", RAM_EXTENSION_A = "NONE", RAM_EXTENSION_B = "NONE";
  parameter READ_WIDTH_A = 0, READ_WIDTH_B = 0, WRITE_WIDTH_A = 0, WRITE_WIDTH_B = 0, DOA_REG = 0, DOB_REG = 0;
  parameter INIT_A = 0, INIT_B = 0, SRVAL_A = 0, SRVAL_B = 0;
{{parameters}}
  localparam BYTES = {{portBytes}}, SIZE = BYTES * 8192;
  localparam DATA_BITS = READ_WIDTH_A < 9 ? READ_WIDTH_A : READ_WIDTH_A / 9 * 8;

  reg [255:0] data[0:SIZE/256-1];
  reg [255:0] parity[0:SIZE/2048-1];
  initial begin
{{contents}}
    if (READ_WIDTH_B != 0 || DOA_REG != 0 || RAM_EXTENSION_A != "NONE") $fatal(1, "this block RAM mode has no model");
  end

  wire [31:0] first = ADDRARDADDR % SIZE / DATA_BITS * DATA_BITS;
  reg [BYTES*16-1:0] word;
  reg [BYTES*2-1:0] extra;
  always @(posedge CLKARDCLK) begin
    if (ENARDEN) begin
      word <= (data[first/256] >> first % 256) & ~({256{1'b1}} << DATA_BITS);
      extra <= (parity[first/2048] >> first / 8 % 256) & ~({256{1'b1}} << DATA_BITS / 8);
      if (WEA != 0 || RSTRAMARSTRAM) $fatal(1, "writing and resetting a block RAM have no model");
    end
  end
  assign {DOBDO, DOADO} = word;
  assign {DOPBDOP, DOPADOP} = extra;
endmodule
