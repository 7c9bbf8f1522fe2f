softsensor_library(toolchain
    SOURCES bench_report.cpp ghdl_verilog.cpp netlist_simulation.cpp nextpnr.cpp result_codec.cpp rtl_simulation.cpp
            synthesis.cpp verification.cpp workspace.cpp yosys.cpp
    PUBLIC softsensor::cost softsensor::process)
