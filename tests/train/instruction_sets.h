#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace softsensor {

/// Runs `check` once with each instruction set that both the build and this processor have.
template <typename Check>
void forEachInstructionSet(Check check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace softsensor
