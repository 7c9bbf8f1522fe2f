# Not a board: a core to place in a design of your own, on any device. It has no pins, and so no bitstream.
name: AXI4-Stream core
interface: stream
