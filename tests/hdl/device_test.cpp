#include <gmock/gmock.h>

#include "base/files.h"
#include "hdl/circuits.h"
#include "support/results.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

std::string boardFile(const TemporaryFolder& folder, const std::string& busyPin) {
    const std::filesystem::path path = folder.path() / "my board.YAML";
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

TEST(Boards, TheIoStandardReachesTheVendorsConstraints) {
    const TemporaryFolder folder = must(TemporaryFolder::make());
    const QuantizedNetwork network = randomNetwork({.widths = {2, 1}}, 1);
    const std::string board = boardFile(folder, "9\nio_standard: LVCMOS18");
    EXPECT_THAT(designOf(network, kIce40, {.board = board}).files.at("constraints/soft_sensor.pdc"),
                HasSubstr("ldc_set_port -iobuf {IO_TYPE=LVCMOS18} [get_ports busy]\n"));
    std::string text = must(readFile(board));
    must(writeFile(board, text.replace(text.find(kIce40), std::string_view(kIce40).size(), kSpartan)));
    EXPECT_THAT(designOf(network, kSpartan, {.board = board}).files.at("constraints/soft_sensor.xdc"),
                testing::AllOf(HasSubstr("IOSTANDARD LVCMOS18}"), HasSubstr("CFGBVS GND"), HasSubstr("VOLTAGE 1.8")));
    EXPECT_THAT(designOf(network, kSpartan).files.at("constraints/soft_sensor.xdc"),
                testing::AllOf(HasSubstr("IOSTANDARD LVCMOS33}"), HasSubstr("CFGBVS VCCO"),
                               HasSubstr("{spi_miso busy led*}]")));
}

}  // namespace
}  // namespace softsensor
