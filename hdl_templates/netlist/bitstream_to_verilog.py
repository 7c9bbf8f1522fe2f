"""Turns an unpacked iCE40 UltraPlus bitstream into Verilog.

icebox_vlog recovers the logic and the block RAM, but leaves out the DSP and SPRAM blocks without a word. This adds
them, from IceStorm's own database.
"""
import os
import re
import subprocess
import sys

decoder, bitstream, pins, package, output = sys.argv[1:]
sys.path.insert(0, os.path.dirname(os.path.realpath(decoder)))
import icebox

verilog = subprocess.run([decoder, "-p", pins, "-d", package, "-n", "soft_sensor_top", bitstream],
                         check=True, stdout=subprocess.PIPE, text=True).stdout
chip = icebox.iceconfig()
chip.read_file(bitstream)

# Each net's declaration is followed by a comment for each of its segments.
net_of = {}
for net, segments in re.findall(r"^(?:wire|reg) (\w+).*\n((?:(?:assign .*|// \(.*)\n)+)", verilog, re.M):
    for x, y, name in re.findall(r"// \((\d+), (\d+), '(.*)'\)", segments):
        net_of[int(x), int(y), name] = net


def is_set(x, y, name):
    config = icebox.tileconfig(chip.tile(x, y))
    return any(entry[1:] == ["IpConfig", name] and config.match(entry[0]) for entry in chip.tile_db(x, y))


def buses(bits):
    """Gathers NAME_0, NAME_1 ... into concatenations."""
    gathered = {}
    for name, value in bits.items():
        bus, index = re.fullmatch(r"(.*?)(?:_(\d+))?", name).groups()
        gathered.setdefault(bus, {})[int(index or 0)] = value
    return ", ".join(".%s({ %s })" % (bus, ", ".join(value for _, value in sorted(values.items(), reverse=True)))
                     for bus, values in gathered.items())


def instance(cell, name, segments, outputs, parameters):
    spare = []
    ports = {}
    for port, segment in segments.items():
        if segment in net_of:
            ports[port] = net_of[segment]
        elif port.startswith(outputs):
            spare.append("wire %s_%s;\n" % (name, port))
            ports[port] = "%s_%s" % (name, port)
        else:
            ports[port] = "1'b1" if port == "CE" else "1'b0"
    return "%s%s #(%s) %s (%s);\n" % ("".join(spare), cell, buses(parameters), name, buses(ports))


cells = ""
for x, y in chip.dsp_tiles[0]:
    segments = chip.get_dsp_nets_db(x, y)
    del segments["CO"]
    if any(segments["O_%d" % bit] in net_of for bit in range(32)):
        parameters = {name: "1'b%d" % is_set(*place) for name, place in chip.get_dsp_config_db(x, y).items()}
        cells += instance("SB_MAC16", "dsp_%d_%d" % (x, y), segments, "O_", parameters)
for index, places in enumerate(icebox.spram_db[chip.device].values()):
    if is_set(*places["SPRAM_EN"]):
        segments = {port: place for port, place in places.items() if port != "SPRAM_EN"}
        cells += instance("SB_SPRAM256KA", "spram_%d" % index, segments, "DATAOUT_", {})

# The ports are declared in the header and again in the body, which Verilator accepts only in the older style.
header = re.search(r"module soft_sensor_top \((.*)\);", verilog)
ports = header[1].split(", ")
verilog = verilog.replace(header[0], "module soft_sensor_top (%s);\n%s;" % (
    ", ".join(port.split()[-1] for port in ports), ";\n".join(ports)))
verilog = re.sub(r"^(//|/\* DSP).*\n", "", verilog, flags=re.M)
with open(output, "w") as file:
    file.write(verilog.replace("endmodule", cells + "endmodule"))
