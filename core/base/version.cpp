#include "base/version.h"

namespace softsensor {

std::string programVersion() {
    return SOFTSENSOR_VERSION;
}

}  // namespace softsensor
