#include "report/wording.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace softsensor {

std::string formatCount(std::int64_t count) {
    std::string text = std::to_string(count);
    for (std::ptrdiff_t end = std::ssize(text) - 3; end > (count < 0 ? 1 : 0); end -= 3) {
        text.insert(static_cast<std::size_t>(end), 1, ',');
    }
    return text;
}

std::string formatNumber(double value, int digits) {
    const double magnitude = std::abs(value);
    if (value == 0 || !(magnitude >= 1e-4 && magnitude < 1e9)) {
        return fmt::format("{:.{}g}", value, digits);
    }
    if (magnitude >= std::max(999.95, std::pow(10, digits - 1))) {
        return formatCount(std::llround(value));
    }
    return fmt::format("{:.{}f}", value, std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(magnitude)))));
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t index = 0; index < items.size(); ++index) {
        text.append(index == 0 ? "" : index + 1 == items.size() ? " and " : ", ").append(items[index]);
    }
    return text;
}

std::string sentenceOf(const Error& error) {
    std::string text = describe(error);
    if (!error.where && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

TableCell numberCell(std::optional<double> value, int digits) {
    return value && !std::isnan(*value) ? TableCell{formatNumber(*value, digits), value} : TableCell{"–"};
}

TableCell countCell(std::int64_t count) {
    return {formatCount(count), static_cast<double>(count)};
}

std::string labelOf(const SignalInfo& signal) {
    return signal.unit.empty() ? signal.name : fmt::format("{} ({})", signal.name, signal.unit);
}

std::string withUnit(const std::string& number, const std::string& unit) {
    return unit.empty() ? number : fmt::format("{} {}", number, unit);
}

std::string squaredUnit(const SignalInfo& signal) {
    return signal.unit.empty() ? "" : fmt::format("({})²", signal.unit);
}

}  // namespace softsensor
