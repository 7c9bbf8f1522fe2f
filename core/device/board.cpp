#include "device/board.h"

#include <set>

#include "device/description.h"

namespace softsensor {

const FileSet& boardFiles();

namespace {

Board::Pins readPins(const YamlValue& section, std::initializer_list<const char*> ports, std::set<std::string>& taken) {
    Board::Pins pins;
    for (const char* port : ports) {
        pins[port] = readPlainName(section.require(port));
        if (!taken.insert(pins[port]).second) {
            section[port].reject(fmt::format("pin {} is used twice", pins[port]), "Give each port its own pin.");
        }
    }
    return pins;
}

Board readBoard(const YamlValue& file) {
    Board board;
    file.require("name").read(board.name);
    file.require("interface").read(board.host);
    if (file["device"].exists() || board.host == HostInterface::Spi) {
        board.deviceId = readPlainName(file.require("device"));
    }
    if (file["clock_mhz"].exists()) {
        board.clockMhz = readInRange(file["clock_mhz"], kSlowestClockMhz, kFastestClockMhz);
    }
    if (board.host == HostInterface::Spi) {
        file["io_standard"].read(board.ioStandard);
        std::set<std::string> taken;
        board.pins =
            readPins(file.require("pins"), {"clk", "spi_clk", "spi_ss_n", "spi_mosi", "spi_miso", "busy"}, taken);
        if (file["led_pins"].exists()) {
            board.ledPins = readPins(file["led_pins"], {"led0", "led1", "led2", "led3"}, taken);
        }
        if (file["flash_pins"].exists()) {
            board.flashPins =
                readPins(file["flash_pins"], {"flash_clk", "flash_ss_n", "flash_mosi", "flash_miso"}, taken);
        }
    }
    return board;
}

}  // namespace

const std::vector<Board>& builtInBoards() {
    static const std::vector<Board> boards = readBuiltIn(boardFiles(), readBoard);
    return boards;
}

Result<Board> findBoard(std::string_view idOrPath) {
    return findDescribed(idOrPath, builtInBoards(), readBoard, "board");
}

}  // namespace softsensor
