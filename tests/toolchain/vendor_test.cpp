#include <fmt/core.h>

#include "base/files.h"
#include "cost/estimates.h"
#include "support/shared_data.h"
#include "toolchain/checks.h"
#include "toolchain/vendor_flow.h"
#include "toolchain/vendor_import.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

std::string textOf(const std::string& name) {
    return must(readFile(sharedFile("vendor-reports/" + name).value()));
}

VendorReport reportOf(const std::string& name) {
    return must(readVendorReport(name, textOf(name)));
}

std::string resourcesOf(const std::string& name) {
    std::string text;
    for (const ResourceUse& use : reportOf(name).resources) {
        text += fmt::format("{}/{} ", use.used, use.available);
    }
    return text;
}

TEST(VendorReports, GiveTheirResources) {
    SKIP_WITHOUT_SHARED_DATA();
    EXPECT_EQ(resourcesOf("xc7s15_utilization_placed.rpt"), "464/8000 112/16000 0/20 0/10 ");
    EXPECT_THAT(resourcesOf("xc7s15_utilization_synth.rpt"), testing::StartsWith("442/8000 "));
    EXPECT_EQ(resourcesOf("up5k_upduino.mrp"), "979/5280 460/5280 0/8 5/30 0/4 ");
}

TEST(VendorReports, MayHaveOtherLineEndsAndSpacesInBlankLines) {
    SKIP_WITHOUT_SHARED_DATA();
    std::string text = textOf("xc7s15_utilization_placed.rpt");
    std::erase(text, '\r');
    for (std::size_t at = 0; (at = text.find("\n\n", at + 1)) != std::string::npos;) {
        text.replace(at, 2, "\r \n");
    }
    EXPECT_EQ(must(readVendorReport("a.rpt", text)).resources.at(0).used, 464);
}

TEST(VendorReports, GiveTheirTimingAndPower) {
    SKIP_WITHOUT_SHARED_DATA();
    EXPECT_EQ(reportOf("xc7s15_timing_met.rpt").timingMet, true);
    EXPECT_EQ(reportOf("xc7s15_timing_met.rpt").worstSlackNs, 0.764);
    EXPECT_EQ(reportOf("xc7a200t_timing_failed.rpt").timingMet, false);
    EXPECT_EQ(reportOf("xc7a200t_timing_failed.rpt").worstSlackNs, -3.463);
    const VendorReport radiant = reportOf("up5k_upduino_failed.twr");
    EXPECT_EQ(radiant.timingMet, false);
    EXPECT_EQ(radiant.fmaxMhz, 45.386);
    EXPECT_EQ(radiant.clockMhz, 48);
    const VendorReport power = reportOf("xc7s15_power_routed.rpt");
    EXPECT_DOUBLE_EQ(power.dynamicMw.value(), 251);
    EXPECT_DOUBLE_EQ(power.staticMw.value(), 20);
    EXPECT_EQ(power.powerConfidence, "Low");
}

TEST(VendorReports, OfALaterRadiantGiveHoldErrorsAndPower) {
    const std::string timing =
        "Lattice Timing Report\nDevice: iCE40UP5K\n Setup  Timing Errors: 0 endpoints;\n Hold  Timing Errors: 2 "
        "endpoints;\n Target | 62.5 ns | 16 MHz\n Actual (all paths) | 50 ns | 20 MHz\n"
        "End of Detailed Report\nEnd of Detailed Report\n";
    EXPECT_EQ(must(readVendorReport("a.twr", timing)).timingMet, false);
    const auto power = [](const char* watts) {
        return readVendorReport("power.txt", fmt::format("Power Calculator - Report\nDevice : iCE40UP5K\nTotal Power "
                                                         "Est. Design  : {}\nMisc Total Power (W) : 0\n",
                                                         watts));
    };
    Synthesis synthesis;
    must(importVendorReport(must(power("0.0005 W, 0.004 W, 0.0045 W")), must(findDevice(kIce40)), synthesis));
    EXPECT_DOUBLE_EQ(synthesis.power.value().totalMw(), 4.5);
    EXPECT_FALSE(power("0.0005 W, 0.000 W, 0.0005 W"));
}

TEST(VendorReports, AreRefusedWhenCutShort) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const char* name : {"xc7s15_utilization_placed.rpt", "xc7s15_timing_met.rpt", "xc7a200t_timing_failed.rpt",
                             "xc7s15_power_routed.rpt", "up5k_upduino.mrp", "up5k_upduino_failed.twr"}) {
        const std::string text = textOf(name);
        for (std::size_t percent = 0; percent < 99; percent += 2) {
            EXPECT_FALSE(readVendorReport(name, text.substr(0, text.size() * percent / 100))) << name << percent;
        }
    }
}

TEST(VendorReports, AreRefusedForAnotherPartOrClock) {
    SKIP_WITHOUT_SHARED_DATA();
    Synthesis synthesis{.clockMhz = 16};
    EXPECT_THAT(
        messageOf(importVendorReport(reportOf("xc7a200t_timing_failed.rpt"), must(findDevice(kSpartan)), synthesis)),
        HasSubstr("for the part 7a200t"));
    EXPECT_THAT(messageOf(importVendorReport(reportOf("up5k_upduino_failed.twr"), must(findDevice(kIce40)), synthesis)),
                HasSubstr("clock of 48 MHz"));
    synthesis.clockMhz = 48;
    must(importVendorReport(reportOf("up5k_upduino_failed.twr"), must(findDevice(kIce40)), synthesis));
    EXPECT_THAT(synthesis.problem.value().cause, HasSubstr("misses its clock"));
    VendorReport better = reportOf("up5k_upduino_failed.twr");
    better.timingMet = true;
    must(importVendorReport(better, must(findDevice(kIce40)), synthesis));
    EXPECT_FALSE(synthesis.problem);
}

TEST(VendorFlow, ImportsWhatAStandInForVivadoLeaves) {
    SKIP_WITHOUT_SHARED_DATA();
    const TemporaryFolder folder = must(TemporaryFolder::make());
    must(writeFiles(folder.path(),
                    {{"made/utilization.rpt", textOf("xc7s15_utilization_placed.rpt")},
                     {"made/timing.rpt", textOf("xc7s15_timing_met.rpt")},
                     {"made/power.rpt", textOf("xc7s15_power_routed.rpt")},
                     {"made/soft_sensor.bit", "bits"},
                     {"vivado", "#!/bin/sh\ntest -f \"$4\" && cp -r \"$(dirname \"$0\")/made\" vivado\n"}}));
    std::filesystem::permissions(folder.path() / "vivado", std::filesystem::perms::owner_all);
    const Toolbox tools(Toolbox::Paths{{Tool::Vivado, folder.path() / "vivado"}});

    const Design design = designOf(randomNetwork({.widths = {1, 1}}, 1), kSpartan);
    const Synthesis result = must(runVendorFlow(design, {.clockMhz = 100}, tools, {}));
    EXPECT_EQ(usedOf(result.resources, Resource::Luts), 464);
    EXPECT_EQ(result.powerOrigin, Origin::Imported);
    EXPECT_EQ(result.powerConfidence, "low");
    EXPECT_EQ(result.products.at("vivado/soft_sensor.bit"), "bits");
}

TEST(VendorReports, AreMatchedByThePartWhateverTheDeviceIsCalled) {
    const auto suits = [](const char* reported, const char* part) {
        Synthesis synthesis;
        return importVendorReport({.part = reported}, {.name = "XC7S15", .part = part}, synthesis).has_value();
    };
    EXPECT_TRUE(suits("7s15-ftgb196", "xc7s15ftgb196-2"));
    EXPECT_TRUE(suits("7a35tcpg236-1", "xc7a35tcpg236-1"));
    EXPECT_TRUE(suits("iCE40UP5KSG48", "iCE40UP5K-SG48I"));
    EXPECT_FALSE(suits("7s15ftgb196-1", "xc7s25ftgb196-2"));
    EXPECT_FALSE(suits("7s100fgga676-1", "xc7s10"));
    EXPECT_FALSE(suits("iCE40UP3K", "iCE40UP5K-SG48I"));
    EXPECT_FALSE(suits("", "iCE40UP5K-SG48I"));
}

}  // namespace
}  // namespace softsensor
