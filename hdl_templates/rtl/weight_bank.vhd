{{^loaded}}
  bank_{{number}} : entity work.{{name}}
    port map (clk => clk, rst => rst, fetch => fetch_weight({{firstLane}}), word => weights({{firstLane}} to {{lastLane}}));
{{/loaded}}
{{#loaded}}
  bank_{{number}} : entity work.weight_ram
    generic map (WORD_LANES => {{laneCount}}, WORDS => {{words}}, CHECKSUM => x"{{checksum}}")
    port map (clk => clk, rst => rst, load_rst => load_rst, load_valid => load_valid, load_data => load_data,
              ready => loaded, failed => load_error,
              fetch => fetch_weight({{firstLane}}), word => weights({{firstLane}} to {{lastLane}}));
{{/loaded}}

