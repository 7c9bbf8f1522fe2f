// For Yosys, in place of the VHDL entity: one conditional addition for each bit of the weight. That takes about half
// the LUTs of Yosys's own multiplier, and keeps the lane out of the DSP blocks.
module logic_product #(
    parameter A = {{activationBits}},
    parameter W = {{weightBits}}
) (
    input clk,
    input enable,
    input [A-1:0] activation,
    input [W-1:0] weight,
    output reg [A+W-1:0] product
);
  function [A+W-1:0] multiply(input [A-1:0] a, input [W-1:0] w);
    integer i;
    reg [A:0] row;
    begin
      row = 0;
      for (i = 0; i < W - 1; i = i + 1) begin
        if (w[i]) row = i == 0 ? a : row + a;
        multiply[i] = row[0];
        row = row >> 1;
      end
      if (w[W-1]) row = row - a;
      multiply[A+W-1:W-1] = row;
    end
  endfunction

{{#deepPipeline}}
  reg [A-1:0] held_activation;
  reg [W-1:0] held_weight;
  reg [A+W-1:0] early_product;
  always @(posedge clk) begin
    if (enable) {held_activation, held_weight} <= {activation, weight};
    early_product <= multiply(held_activation, held_weight);
    product <= early_product;
  end
{{/deepPipeline}}
{{^deepPipeline}}
  always @(posedge clk) if (enable) product <= multiply(activation, weight);
{{/deepPipeline}}
endmodule
