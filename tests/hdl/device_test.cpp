#include <gmock/gmock.h>

#include "base/files.h"
#include "hdl/circuits.h"
#include "support/results.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

std::string boardFile(const TemporaryFolder& folder, const std::string& busyPin) {
    const std::filesystem::path path = folder.path() / "my board.yaml";
    must(writeFile(path,
                   "name: Mine\ndevice: ice40up5k\ninterface: spi\nclock_mhz: 10\n"
                   "pins:\n  clk: 20\n  spi_clk: 2\n  spi_ss_n: 3\n  spi_mosi: 4\n  spi_miso: 6\n  busy: " +
                       busyPin + "\n"));
    return path;
}

TEST(Devices, EachHasADefaultBoardThatCarriesIt) {
    ASSERT_EQ(builtInDevices().front().id, kIce40);
    for (const Device& device : builtInDevices()) {
        EXPECT_TRUE(must(findBoard(device.defaultBoard)).suits(device)) << device.id;
    }
}

TEST(Devices, AnUnknownNameIsAUsageErrorThatListsTheKnownOnes) {
    const Result<Device> device = findDevice("ecp5");
    ASSERT_FALSE(device);
    EXPECT_EQ(device.error().kind, ErrorKind::Usage);
    EXPECT_THAT(device.error().remedy, HasSubstr("ice40up5k, xc7s15"));
}

TEST(Boards, AUsersOwnFileGivesThePinsAndTheClock) {
    const TemporaryFolder folder = must(TemporaryFolder::make());
    const Design design = designOf(randomNetwork({.widths = {2, 1}}, 1), kIce40, {.board = boardFile(folder, "9")});
    EXPECT_EQ(design.device.clockMhz, 10);
    EXPECT_THAT(design.files.at(kPinFile), HasSubstr("set_io clk 20\n"));
}

TEST(Boards, APinMustBeAPlainNameAndUsedOnce) {
    const TemporaryFolder folder = must(TemporaryFolder::make());
    EXPECT_THAT(messageOf(findBoard(boardFile(folder, "'[exit]'"))), HasSubstr(":11: '[exit]' is not a plain name"));
    EXPECT_THAT(messageOf(findBoard(boardFile(folder, "20"))), HasSubstr(":11: pin 20 is used twice"));
}

TEST(Boards, OneForAnotherDeviceIsRefused) {
    const QuantizedNetwork network = randomNetwork({.widths = {2, 1}}, 1);
    EXPECT_THAT(messageOf(planDesign(network, must(findDevice(kSpartan)), {.board = "icebreaker"})),
                HasSubstr("carries the device ice40up5k"));
}

}  // namespace
}  // namespace softsensor
