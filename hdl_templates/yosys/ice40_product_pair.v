// For Yosys, in place of the VHDL entity: an SB_MAC16 as two 8 x 8 multipliers, which Yosys cannot infer.
// synth_ice40 would reconfigure a cell of that name, so it has another until synthesis is over.
(* blackbox *)
module HIDDEN_MAC16 (
    input CLK, CE,
    input [15:0] A, B, C, D,
    input AHOLD, BHOLD, CHOLD, DHOLD, IRSTTOP, IRSTBOT, ORSTTOP, ORSTBOT, OLOADTOP, OLOADBOT,
    input ADDSUBTOP, ADDSUBBOT, OHOLDTOP, OHOLDBOT,
    output [31:0] O
);
  parameter [0:0] MODE_8x8 = 0, B_SIGNED = 0, TOP_8x8_MULT_REG = 0, BOT_8x8_MULT_REG = 0;
  parameter [1:0] TOPOUTPUT_SELECT = 0, BOTOUTPUT_SELECT = 0;
endmodule

module product_pair #(
    parameter A = {{activationBits}},
    parameter W = {{weightBits}}
) (
    input clk,
    input enable,
    input [A-1:0] activation,
    input signed [W-1:0] weight_a, weight_b,
    output [A+W-1:0] product_a, product_b
);
  wire [7:0] operand = activation;
  wire signed [7:0] lower = weight_a, upper = weight_b;
  wire [31:0] products;

  HIDDEN_MAC16 #(
      .MODE_8x8(1'b1), .B_SIGNED(1'b1), .TOP_8x8_MULT_REG(1'b1), .BOT_8x8_MULT_REG(1'b1),
      .TOPOUTPUT_SELECT(2'd2), .BOTOUTPUT_SELECT(2'd2)
  ) dsp (
      .CLK(clk), .CE(enable), .A({operand, operand}), .B({upper, lower}), .C(16'd0), .D(16'd0), .O(products),
      .AHOLD(1'b0), .BHOLD(1'b0), .CHOLD(1'b0), .DHOLD(1'b0), .IRSTTOP(1'b0), .IRSTBOT(1'b0),
      .ORSTTOP(1'b0), .ORSTBOT(1'b0), .OLOADTOP(1'b0), .OLOADBOT(1'b0), .ADDSUBTOP(1'b0), .ADDSUBBOT(1'b0),
      .OHOLDTOP(1'b0), .OHOLDBOT(1'b0)
  );
  assign product_a = products[0+:A+W];
  assign product_b = products[16+:A+W];
endmodule
